//! Joins a page's template, style sheets, scripts and data into one HTML file that needs no network.
//!
//! `search lesson` and the playground's build both use this file. It depends only on the standard
//! library, so that `web/build` can compile it without the rest of the crate.
//!
//! The scripts are ES modules, and no bundler is involved. Each module's text becomes a `data:` URL,
//! and an import map tells the browser which URL a name such as `shared/dom.js` stands for.

/// A file of the `web/` folder, which is compiled into the program.
pub struct File {
    /// The path from `web/`. Scripts import a module by this path.
    pub path: &'static str,
    pub text: &'static str,
}

/// Makes a `&[File]` from paths in the `web/` folder.
macro_rules! web_files {
    ($($path:literal),* $(,)?) => {
        &[$(File {
            path: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $path)),
        }),*]
    };
}
pub(crate) use web_files;

const SHARED_STYLES: &[File] =
    web_files!["shared/page.css", "shared/controls.css", "shared/drawings.css"];

const SHARED_MODULES: &[File] = web_files![
    "shared/arrays.js",
    "shared/board.js",
    "shared/catalogue.js",
    "shared/chart.js",
    "shared/controls.js",
    "shared/dom.js",
    "shared/playback.js",
    "shared/words.js",
];

/// The parts that are a page's own. Every page also gets the files of `web/shared/`.
pub struct Page<'a> {
    /// The HTML, in which `<!-- styles -->` and `<!-- scripts -->` mark where the rest goes.
    pub template: &'a str,
    pub styles: &'a [File],
    /// The modules that other modules import.
    pub modules: &'a [File],
    /// The modules that the page runs, in order. If one of them throws, the others still run.
    pub entry_points: &'a [File],
    pub data: Data<'a>,
}

/// Text that the scripts read from the element with this `id`. The browser does not run it.
pub struct Data<'a> {
    pub id: &'a str,
    pub media_type: &'a str,
    /// It must not contain `<`, which could end the element or open a comment.
    pub text: &'a str,
}

impl Page<'_> {
    /// Returns the whole HTML document.
    pub fn assemble(&self) -> String {
        let styles = SHARED_STYLES.iter().chain(self.styles);
        let styles: String = styles.map(|file| element("style", "", file.text)).collect();
        self.template
            .replace("<!-- styles -->", &styles)
            .replace("<!-- scripts -->", &self.scripts())
    }

    fn scripts(&self) -> String {
        let Data { id, media_type, text } = self.data;
        assert!(!text.contains('<'), "the data of a page must not contain `<`");
        let mut html = element("script", &format!(r#" id="{id}" type="{media_type}""#), text);
        html += &element("script", r#" type="importmap""#, &self.import_map());
        for File { path, .. } in self.entry_points {
            html += &element("script", r#" type="module""#, &format!(r#"import "{path}";"#));
        }
        html
    }

    fn import_map(&self) -> String {
        let modules = SHARED_MODULES.iter().chain(self.modules).chain(self.entry_points);
        let imports: Vec<_> =
            modules.map(|file| format!(r#""{}": "{}""#, file.path, data_url(file))).collect();
        format!("{{ \"imports\": {{\n{}\n}} }}", imports.join(",\n"))
    }
}

fn element(tag: &str, attributes: &str, content: &str) -> String {
    format!("<{tag}{attributes}>\n{}\n</{tag}>\n", content.trim_end())
}

/// Returns a URL that holds the module's text. Every byte with a special meaning in a URL, in a JSON
/// string or in a `<script>` element is percent-encoded.
fn data_url(File { path, text }: &File) -> String {
    // With this comment, a browser's debugger shows the module's path and not the long URL.
    let source = format!("{text}//# sourceURL=web/{path}");
    let mut url = String::from("data:text/javascript;charset=utf-8,");
    for byte in source.bytes() {
        if matches!(byte, b' '..=b'~') && !br#"%#?"\<"#.contains(&byte) {
            url.push(char::from(byte));
        } else {
            url += &format!("%{byte:02X}");
        }
    }
    url
}
