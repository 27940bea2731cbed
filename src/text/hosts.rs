//! Parses the file that lists the processes of a cluster, with one `host:port` on each line.

use super::lines::Lines;
use crate::base::error::Error;
use crate::base::words::quote;

const MAX_HOSTS: usize = 1024;

/// Returns the addresses in the file's order. Empty lines, and anything after `#`, are skipped.
pub(crate) fn read(lines: Lines) -> Result<Vec<String>, Error> {
    let mut hosts: Vec<String> = Vec::new();
    for (line, number) in lines.zip(1..) {
        let line = line?;
        let entry = line.split('#').next().unwrap_or_default().trim();
        let is_name = |host: &str| {
            !host.is_empty()
                && host
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || ".-_:[]%".contains(letter))
        };
        let is_address = entry.rsplit_once(':').is_some_and(|(host, port)| {
            is_name(host) && port.parse::<u16>().is_ok_and(|port| port > 0)
        });
        let fault = match entry {
            "" => continue,
            _ if !is_address => {
                format!("{} is not a host and a port, such as node1:7000", quote(entry))
            }
            _ if hosts.iter().any(|host| host.eq_ignore_ascii_case(entry)) => {
                format!("{} is listed twice", quote(entry))
            }
            _ if hosts.len() == MAX_HOSTS => format!("a cluster has at most {MAX_HOSTS} processes"),
            _ => {
                hosts.push(entry.into());
                continue;
            }
        };
        return Err(Error::input(fault).at_line(number));
    }
    if hosts.is_empty() { Err(Error::input("it lists no host")) } else { Ok(hosts) }
}
