//! Reads the command-line options of a long *census*, which counts the states at each distance from a start.
//! A long one keeps its data and checkpoints on disk, or runs on several machines. For the latter, this also
//! reads the list of hosts and their shared secret.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::board::census::{LongOptions, Note};
use crate::cli::exit::Exit;
use crate::cli::input;
use crate::cli::output::{file, warn};
use crate::cli::runtime::Runtime;
use crate::net::Cluster;
use crate::options::{Request, values};
use crate::text::hosts;

const MAX_SECRET_BYTES: u64 = 65_536;

#[derive(clap::Args)]
#[command(next_help_heading = "Past one machine's memory")]
pub struct LongArgs {
    /// Keep checkpoints, and data that does not fit in memory, here; rerun the command to resume
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    /// Save a checkpoint this often; 0s saves at least once a level
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = values::duration, requires = "work_dir")]
    checkpoint_every: Duration,
    /// The most disk space that the work folder may take [default: 9/10 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::size, requires = "work_dir")]
    max_disk: Option<u64>,
    /// Share the census among the processes listed in this file, one host:port a line
    #[arg(long, value_name = "FILE", requires_all = ["process", "secret_file"])]
    hosts: Option<PathBuf>,
    /// This process's place in --hosts, counting from 0; process 0 prints the result
    #[arg(long, value_name = "I", requires = "hosts")]
    process: Option<usize>,
    /// A file with the secret that all the processes share; traffic is not encrypted
    #[arg(long, value_name = "FILE", requires = "hosts")]
    secret_file: Option<PathBuf>,
    /// Give up on a process that is silent or stuck on its disk this long; joining gets twice as long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = values::duration, requires = "hosts")]
    peer_timeout: Duration,
}

impl LongArgs {
    /// Returns `None` for an ordinary census, which runs in this process's memory.
    pub(crate) fn options(
        &self,
        request: &Request,
        runtime: &Runtime,
    ) -> Result<Option<LongOptions>> {
        let cluster =
            self.hosts.as_deref().map(|hosts| self.cluster(hosts, request, runtime)).transpose()?;
        Ok((self.work_dir.is_some() || cluster.is_some()).then(|| LongOptions {
            work_dir: self.work_dir.clone(),
            checkpoint_every: self.checkpoint_every,
            max_disk: self.max_disk,
            cluster,
            notify: |note| match note {
                Note::Plain(text) => warn("note", text),
                Note::Warning(text) => warn("warning", text),
            },
            abandon: |cause, message| {
                warn("error", message);
                std::process::exit(Exit::from_stop(Some(cause)).code().into())
            },
        }))
    }

    pub fn prints_the_result(&self) -> bool {
        self.process.unwrap_or(0) == 0
    }

    fn cluster(&self, path: &Path, request: &Request, runtime: &Runtime) -> Result<Cluster> {
        let hosts = hosts::read(input::lines(path, request, runtime)?)
            .with_context(|| input::name(path))?;
        let (Some(process), Some(secret)) = (self.process, &self.secret_file) else {
            bail!("--hosts needs --process and --secret-file")
        };
        let last = hosts.len() - 1;
        ensure!(
            process <= last,
            "--process is {process}, but {} lists processes 0 to {last}",
            input::name(path)
        );
        ensure!(self.peer_timeout >= Duration::from_secs(1), "--peer-timeout must be at least 1s");
        let secret =
            read_secret(secret).with_context(|| format!("the secret file {}", secret.display()))?;
        Ok(Cluster { hosts, process, secret: secret.into(), peer_timeout: self.peer_timeout })
    }
}

/// Reads the cluster's secret. White space around it is removed, since editors add and drop that.
fn read_secret(path: &Path) -> Result<Vec<u8>> {
    let (source, mut secret) = (File::open(path)?, Vec::new());
    file::protect(source.try_clone().and_then(same_file::Handle::from_file));
    source.take(MAX_SECRET_BYTES + 1).read_to_end(&mut secret)?;
    ensure!(secret.len() as u64 <= MAX_SECRET_BYTES, "it is longer than {MAX_SECRET_BYTES} bytes");
    ensure!(!secret.trim_ascii().is_empty(), "it is empty");
    Ok(secret.trim_ascii().to_vec())
}
