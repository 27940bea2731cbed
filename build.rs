//! Records the commit that is being built, so that each row of results can name it.

use std::process::Command;

const SOURCES: [&str; 3] = ["src", "Cargo.toml", "Cargo.lock"];

fn main() {
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    println!("cargo::rustc-env=HOPSEARCH_COMMIT={}", commit().unwrap_or_default());
}

/// A suffix such as `+4050f64a1b2c`, unless the sources are not in a git checkout.
fn commit() -> Option<String> {
    let git = |arguments: &[&str], paths: &[&str]| {
        let output = Command::new("git").args(arguments).args(paths).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    git(&["ls-files", "--error-unmatch"], &["src/lib.rs"])?;
    let edits = git(&["--no-optional-locks", "status", "--porcelain", "--"], &SOURCES)?;
    let commit = git(&["rev-parse", "--short=12", "HEAD"], &[])?;
    Some(format!("+{commit}{}", if edits.is_empty() { "" } else { ".edited" }))
}
