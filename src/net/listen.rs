//! The address on which a process listens for its peers.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// The addresses to try for `own`, which is one of `hosts`. `resolve` looks up a `host:port`.
///
/// They are normally those of `own` alone. But Debian and Ubuntu resolve a machine's own name to
/// 127.0.1.1, which a peer on another machine cannot reach. The process then listens on every
/// address of the machine.
pub(super) fn addresses(
    own: &str,
    hosts: &[String],
    resolve: impl Fn(&str) -> io::Result<Vec<SocketAddr>>,
) -> io::Result<Vec<SocketAddr>> {
    let is_loopback = |found: &[SocketAddr]| found.iter().all(|address| address.ip().is_loopback());
    let is_remote = |host: &String| !resolve(host).is_ok_and(|found| is_loopback(&found));
    let mut found = resolve(own)?;
    // An address or `localhost` says plainly that loopback is meant, as for a tunnel.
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

    /// Nothing is sent. The addresses off this machine are those reserved for documentation.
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
