//! Running the `search` command in a folder of its own.

use std::fs;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Shell {
    pub folder: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.folder.path().join(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// `line` is split into words as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.folder);
        // Keeps the default table cache out of the user's own.
        command.env("HOME", self.folder.path()).env_remove("XDG_CACHE_HOME");
        command
    }

    /// Runs a shell script in which `$SEARCH` is the command.
    pub fn script(&self, script: &str) -> Run {
        let mut command = Command::new("bash");
        command
            .args(["-c", script])
            .env("SEARCH", env!("CARGO_BIN_EXE_search"))
            .current_dir(&self.folder);
        command.env("XDG_CACHE_HOME", self.folder.path()).output().unwrap().into()
    }

    /// Starts the command, with pipes for its output.
    pub fn spawn(&self, line: &str) -> Child {
        self.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }
}

/// Sends the signal of this name, such as `TERM`.
pub fn signal(child: &Child, name: &str) {
    let line = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// Presses Ctrl-C.
pub fn interrupt(child: &Child) {
    signal(child, "INT");
}

/// Waits for a command that [`Shell::spawn`] started.
pub fn finish(child: Child) -> Run {
    let run: Run = child.wait_with_output().unwrap().into();
    assert!(!run.err.contains("panicked"), "{run:#?}");
    run
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Run {
    /// Every line of standard output, which must all be JSON.
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each line.
    pub fn column(&self, field: &str) -> Value {
        self.json().iter().map(|line| line[field].clone()).collect()
    }

    #[track_caller]
    pub fn assert(&self, code: i32, words: &str) -> &Self {
        assert!(
            self.code == code && (self.out.contains(words) || self.err.contains(words)),
            "wanted {code} and `{words}`: {self:#?}"
        );
        self
    }
}
