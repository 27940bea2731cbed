//! `search gallery`: lists the example puzzles that are built in, or prints the file of one.

use anyhow::Result;

use crate::base::named::{Name, unknown_name};
use crate::board::text::gallery::{GALLERY, gallery_file, summary};
use crate::cli::exit::Exit;
use crate::cli::output::{print, table};
use crate::records::table::Column::Text;
use crate::records::table::Table;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  search gallery
  search frogs --show
  search gallery frogs > my-frogs.toml")]
pub struct Args {
    /// The puzzle whose file to print
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.name {
        None => {
            let rows = GALLERY.iter().map(|&(name, file)| [name.into(), summary(file)]);
            print(table::aligned(&Table::new([Text("puzzle"), Text("about")], rows)))?;
        }
        Some(name) => {
            let names = Vec::from_iter(GALLERY.iter().map(|(name, _)| Name::new(name)));
            print(
                gallery_file(name)
                    .ok_or_else(|| unknown_name("puzzle", name, &names))?
                    .replace('\r', "")
                    .trim_end(),
            )?;
        }
    }
    Ok(Exit::Done)
}
