//! Facts about this machine: its free memory, its cache folder, and a description of its hardware.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use sysinfo::{CpuRefreshKind, System};

use super::cgroup;
use crate::base::words::bytes;

/// The default memory limit if the system does not say how much is free.
const FALLBACK_MEMORY: u64 = 2 << 30;

/// The figures from which the memory limit is worked out.
#[derive(Clone, Copy)]
pub struct Memory {
    /// The bytes that are free for this process within its cgroup limits, if the system says.
    available: Option<u64>,
    /// The bytes left under `ulimit -v` or `ulimit -d`. Beyond them, any allocation may fail.
    address_space: Option<u64>,
}

impl Memory {
    /// The memory limit for searches: the one `asked` for, or else 3/4 of the free memory. It is
    /// never more than half of the address space that is left.
    pub fn limit(self, asked: Option<u64>) -> u64 {
        let wanted = asked.or(self.available.map(|bytes| bytes / 4 * 3)).unwrap_or(FALLBACK_MEMORY);
        // Only half is used because the heap has gaps, and because any other allocation would abort
        // the process once the address space ran out.
        self.address_space.map_or(wanted, |bytes| wanted.min(bytes / 2))
    }
}

/// Measures the free memory. Call this once the threads have started, since their stacks take
/// address space.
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
    // sysinfo knows the process's size too, but asking it raises the limit on open files.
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

/// Describes the processor, cores, memory and operating system, to be recorded beside timings.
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
