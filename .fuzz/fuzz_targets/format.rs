//! Formatting settles at once, changes only white space, and changes no figure.
#![no_main]

use reqlens::estimate::{Pricing, Scope};
use reqlens::project::{Project, SourceFile};
use reqlens::syntax::format;
use reqlens::text::words::is_space;

fn read(text: &str) -> Project {
    Project::new("fuzz", &[SourceFile::new("a.req", text)], None)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let before = read(text);
    let language = before.context.language();
    let formatted = format(text, language);
    assert_eq!(format(&formatted, language), formatted);
    assert_eq!(formatted.replace(is_space, ""), text.replace(is_space, ""));
    let [before, after] = [before, read(&formatted)].map(|project| {
        let scope = Scope::new(&project, Pricing::of(&project.settings));
        (scope.points, scope.pricing, scope.items.len())
    });
    assert_eq!(before, after);
});
