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

/// The words that start the command. `HOPSEARCH_EMULATOR` is for a build of another architecture.
fn search_words() -> Vec<String> {
    let emulator = std::env::var("HOPSEARCH_EMULATOR").unwrap_or_default();
    emulator.split_whitespace().chain([env!("CARGO_BIN_EXE_search")]).map(String::from).collect()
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

    /// Any program, run in this folder. The default table cache is kept out of the user's own.
    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        let cache_variables = ["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"];
        command
            .current_dir(&self.folder)
            .envs(cache_variables.map(|name| (name, self.folder.path())));
        command
    }

    /// `line` is split into words as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let words = search_words();
        let mut command = self.program(&words[0]);
        command.args(&words[1..]).args(shlex::split(line).unwrap());
        command
    }

    /// Runs a bash script in which `$SEARCH`, without quotes, is the command.
    pub fn script(&self, script: &str) -> Run {
        // The words are parted by tabs, so that a path may have spaces.
        let script = format!("IFS=$'\\t\\n'; {script}");
        let mut bash = self.program("bash");
        bash.args(["-c", &script]).env("SEARCH", search_words().join("\t")).output().unwrap().into()
    }

    /// Runs a line that begins with `search`, as the system's usual shell reads it.
    pub fn typed(&self, line: &str) -> Run {
        let rest = line.strip_prefix("search ").unwrap();
        #[cfg(windows)]
        {
            use std::os::windows::process::CommandExt;
            let folder = std::path::Path::new(env!("CARGO_BIN_EXE_search")).parent().unwrap();
            let mut cmd = self.program("cmd");
            cmd.env("PATH", folder).raw_arg(format!("/c search {rest}")).output().unwrap().into()
        }
        #[cfg(not(windows))]
        self.script(&format!("$SEARCH {rest}"))
    }

    /// Copies a folder of the project, with all beneath it, to `name`.
    pub fn copy_in(&self, source: &str, name: &str) {
        for file in super::census::files(source.as_ref()) {
            let copy = self.folder.path().join(name).join(file.strip_prefix(source).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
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
