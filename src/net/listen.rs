//! Chooses the network address on which a process listens for the other processes that share its work. This
//! is normally its own entry in the list of hosts. But if its machine's name resolves to a loopback address,
//! which a process on another machine could not reach, it listens on all of the machine's addresses.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Returns the addresses to try listening on. `own` is this process's entry in `hosts`, and
/// `resolve` looks up a `host:port`.
///
/// Normally these are just the addresses of `own`. But Debian and Ubuntu resolve a machine's own
/// name to the loopback address 127.0.1.1, which other machines cannot reach. If that happens and
/// some peer is on another machine, the process listens on every address of its machine.
pub(super) fn addresses(
    own: &str,
    hosts: &[String],
    resolve: impl Fn(&str) -> io::Result<Vec<SocketAddr>>,
) -> io::Result<Vec<SocketAddr>> {
    let is_loopback = |found: &[SocketAddr]| found.iter().all(|address| address.ip().is_loopback());
    let is_remote = |host: &String| !resolve(host).is_ok_and(|found| is_loopback(&found));
    let mut found = resolve(own)?;
    // A numeric address or `localhost` shows that the user wants loopback, for example for a
    // tunnel.
    let is_machine_name =
        own.parse::<SocketAddr>().is_err() && !own.to_lowercase().starts_with("localhost:");
    if is_machine_name && is_loopback(&found) && hosts.iter().any(is_remote) {
        found.sort_by_key(SocketAddr::is_ipv6);
        for address in &mut found {
            address.set_ip(match address.ip() {
                IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            });
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This test sends nothing. Its remote addresses are in a range reserved for documentation.
    #[test]
    fn only_a_machine_name_that_is_loopback_among_remote_peers_is_widened() {
        let resolve = |host: &str| {
            let names =
                [("node0", "127.0.1.1"), ("node1", "192.0.2.1"), ("localhost", "127.0.0.1")];
            let address =
                names.iter().fold(host.to_owned(), |host, (name, ip)| host.replace(name, ip));
            Ok(vec![address.parse().map_err(io::Error::other)?])
        };
        for (own, peer, expected) in [
            ("node0:7", "node1:7", "0.0.0.0:7"),
            ("node0:7", "unknown:7", "0.0.0.0:7"),
            ("node0:7", "node0:8", "127.0.1.1:7"),
            ("node1:7", "node0:7", "192.0.2.1:7"),
            ("localhost:7", "node1:7", "127.0.0.1:7"),
            ("127.0.1.1:7", "node1:7", "127.0.1.1:7"),
        ] {
            let found = addresses(own, &[own.into(), peer.into()], resolve).unwrap();
            assert_eq!(found[0].to_string(), expected, "{own} beside {peer}");
        }
    }
}
