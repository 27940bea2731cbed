//! What this machine is, and how much of it is free.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use sysinfo::{CpuRefreshKind, System};

use super::cgroup;
use crate::base::words::bytes;

/// The limit where the system does not say what is free.
const FALLBACK_MEMORY: u64 = 2 << 30;

/// What the memory limit may be.
#[derive(Clone, Copy)]
pub struct Memory {
    /// Free for this process, cgroups included, if the system says.
    available: Option<u64>,
    /// What `ulimit -v` or `ulimit -d` leaves. Past it, any allocation may fail.
    address_space: Option<u64>,
}

impl Memory {
    /// What searches may take, given the limit that was `asked` for.
    pub fn limit(self, asked: Option<u64>) -> u64 {
        let wanted = asked.or(self.available.map(|bytes| bytes / 4 * 3)).unwrap_or(FALLBACK_MEMORY);
        // Half, because the heap has gaps, and anything else that then allocates would abort.
        self.address_space.map_or(wanted, |bytes| wanted.min(bytes / 2))
    }
}

/// Call once the threads have started, since their stacks take address space.
pub fn memory() -> Memory {
    let mut system = System::new();
    system.refresh_memory();
    // On macOS, the available memory includes pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    // sysinfo gives 0 if it cannot read a figure.
    let machine = Some(system.available_memory().min(unused)).filter(|&bytes| bytes > 0);
    Memory {
        available: machine.into_iter().chain(cgroup::available(Path::new("/"))).min(),
        address_space: address_space_left(),
    }
}

#[cfg(target_os = "linux")]
fn address_space_left() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let limit = limits.into_iter().flatten().min()?;
    // sysinfo knows this too, but to ask it about a process raises the limit on open files.
    let sizes = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages: u64 = sizes.split(' ').next().and_then(|pages| pages.parse().ok()).unwrap_or(0);
    Some(limit.saturating_sub(pages * rustix::param::page_size() as u64))
}

#[cfg(not(target_os = "linux"))]
fn address_space_left() -> Option<u64> {
    None
}

pub fn cache_dir() -> Option<PathBuf> {
    etcetera::base_strategy::choose_native_strategy()
        .ok()
        .map(|folders| folders.cache_dir().join("hopsearch"))
}

/// The processor, cores, memory and system, for a record of timings.
pub fn description() -> String {
    let mut system = System::new();
    system.refresh_memory();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let processor = system.cpus().first().map_or("unknown processor", |cpu| cpu.brand().trim());
    let (cores, memory) = (system.cpus().len(), bytes(system.total_memory()));
    format!(
        "{processor}, {cores} cores, {memory}, {} {}",
        std::env::consts::OS,
        std::env::consts::ARCH
    )
}
