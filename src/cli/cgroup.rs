//! Finds how much more memory Linux's control groups (cgroups) allow this process.
//!
//! Groups form a tree, and a group's limit covers everything beneath it. So the limit and usage of
//! every ancestor are read too. An ancestor's usage includes this process's siblings.

use std::fs;
use std::path::Path;

/// Where one version of cgroups keeps its figures.
struct Version {
    mount: &'static str,
    /// The files that hold limits, of which the lowest applies. A process that passes `memory.high`
    /// is not killed, but is slowed to a crawl.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` for page cache, which the kernel gives up under pressure.
    cache: [&'static str; 2],
}

const V1: Version = Version {
    mount: "sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};

const V2: Version = Version {
    mount: "sys/fs/cgroup",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The fewest bytes that any of this process's groups has left, or `None` if none has a limit.
/// `root` is the root of the file system, which tests replace.
pub fn available(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let room_in = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        let version = match controllers {
            "" => V2,
            _ if controllers.split(',').any(|name| name == "memory") => V1,
            _ => return None,
        };
        // In a container, the mount point is the group itself. It is the last of these ancestors.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| version.room(&root.join(version.mount).join(group))).min()
    };
    memberships.lines().filter_map(room_in).min()
}

impl Version {
    /// The bytes left in `group`, with page cache counted as free. Returns `None` if the group has
    /// no limit of its own.
    fn room(&self, group: &Path) -> Option<u64> {
        let read = |file: &str| fs::read_to_string(group.join(file)).unwrap_or_default();
        let limit: u64 =
            self.limits.iter().filter_map(|file| read(file).trim().parse().ok()).min()?;
        let usage: u64 = read(self.usage).trim().parse().unwrap_or(0);
        let cache: u64 = (read("memory.stat").lines())
            .filter_map(|line| line.split_once(' ').filter(|(name, _)| self.cache.contains(name)))
            .filter_map(|(_, bytes)| bytes.parse::<u64>().ok())
            .sum();
        Some(limit.saturating_sub(usage.saturating_sub(cache)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn available_with(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|(name, text)| (format!("sys/fs/cgroup/{name}"), *text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), memberships)]) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        available(root.path())
    }

    #[test]
    fn siblings_count_against_a_parent_whatever_the_leaf_says() {
        let parent = [
            ("jobs/memory.max", "1000\n"),
            ("jobs/memory.current", "900\n"),
            ("jobs/memory.stat", "anon 700\nactive_file 50\ninactive_file 150\n"),
        ];
        for (leaf, room) in
            [(None, 300), (Some("max\n"), 300), (Some("800"), 300), (Some("200"), 200)]
        {
            let files: Vec<_> =
                parent.into_iter().chain(leaf.map(|max| ("jobs/mine/memory.max", max))).collect();
            assert_eq!(available_with("0::/jobs/mine\n", &files), Some(room));
        }
    }

    #[test]
    fn version_1_in_a_container_whose_group_is_the_mount() {
        let files = [
            ("memory/memory.limit_in_bytes", "1000"),
            ("memory/memory.usage_in_bytes", "400"),
            ("memory/memory.stat", "inactive_file 7\ntotal_inactive_file 100\n"),
        ];
        assert_eq!(available_with("5:cpu:/\n4:memory:/docker/a\n0::/\n", &files), Some(700));
    }

    #[test]
    fn the_lower_of_high_and_max_counts() {
        for (max, high, room) in [("max", "400", 400), ("500", "400", 400), ("300", "max", 300)] {
            let files = [("mine/memory.max", max), ("mine/memory.high", high)];
            assert_eq!(available_with("0::/mine\n", &files), Some(room));
        }
    }

    #[test]
    fn no_limit_is_no_figure() {
        assert_eq!(available_with("0::/mine\n", &[("mine/memory.max", "max\n")]), None);
    }
}
