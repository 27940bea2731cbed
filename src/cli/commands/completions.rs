//! `search completions`: prints a script that gives a shell tab completion for the command.

use anyhow::Result;
use clap_complete::Shell;

use crate::cli::exit::Exit;
use crate::cli::output::write_out;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(search completions bash)
  search completions fish > ~/.config/fish/completions/search.fish")]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<Exit> {
    // clap_complete panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "search", &mut script);
    write_out(|out| out.write_all(&script))?;
    Ok(Exit::Done)
}
