//! Writes a generated project, to profile on: `cargo bench --bench write_corpus -- FOLDER SIZE`.

mod corpus;

use std::path::Path;

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [folder, size] = &arguments[..] else {
        return eprintln!("give a folder and a number of use cases");
    };
    let corpus = corpus::Corpus::of(size.parse().expect("a number of use cases"));
    corpus.write_req(&Path::new(folder).join("req"));
    corpus.write_markdown(&Path::new(folder).join("md"));
}
