//! Prints the playground's page. It reads the engine from standard input, as WebAssembly that has
//! been compressed with gzip and encoded in Base64. `web/build` compiles and runs this program.

#[path = "../assembler.rs"]
mod assembler;

use std::io::{self, Write};

use assembler::{Data, File, Page, web_files};

fn main() -> io::Result<()> {
    let engine = io::read_to_string(io::stdin())?;
    let page = Page {
        template: include_str!("page.html"),
        styles: web_files![
            "playground/playground.css",
            "playground/searches.css",
            "playground/maps.css"
        ],
        modules: web_files![
            "playground/map/editor.js",
            "playground/map/grid.js",
            "playground/map/labels.js",
            "playground/map/layout.js",
            "playground/map/scenes.js",
            "playground/map/sources.js",
            "playground/map/spread.js",
            "playground/map/view.js",
            "playground/parts/address.js",
            "playground/parts/engine.js",
            "playground/parts/exercises.js",
            "playground/parts/forms.js",
            "playground/parts/knowledge.js",
            "playground/parts/layers.js",
            "playground/parts/pair.js",
            "playground/parts/play.js",
            "playground/parts/runs.js",
            "playground/parts/setup.js",
            "playground/parts/side.js",
            "playground/parts/status.js",
            "playground/parts/steps.js",
            "playground/parts/tree.js",
            "playground/parts/typing.js",
            "playground/parts/views.js",
            "playground/parts/weight.js",
            "playground/worker.js",
        ],
        entry_points: web_files!["playground/main.js"],
        data: Data { id: "engine", media_type: "application/gzip", text: &engine },
    };
    io::stdout().write_all(page.assemble().as_bytes())
}
