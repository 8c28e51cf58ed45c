//! Any text is parsed, sized, linted and explained, with no byte lost and no figure undefined.
#![no_main]

use std::sync::Arc;

use reqlens::analysis::Analysis;
use reqlens::estimate::Learned;
use reqlens::project::{Project, SourceFile};
use reqlens::report::breakdown;
use reqlens::text::apply_edits;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let project = Project::new("fuzz", &[SourceFile::new("a.req", text)], None);
    let learned = Arc::new(Learned::new(&project, None));
    let analysis = Analysis::new(project, learned);
    let mut kept = String::new();
    for (id, placed) in analysis.project.blocks() {
        let tree = &placed.block().tree;
        kept.extend(tree.lines.iter().map(|line| tree.slice(line.span)));
        breakdown::block(&analysis, id);
    }
    assert_eq!(kept, text);
    let total = analysis.estimate.total;
    assert!(total.estimate.is_finite() && total.low() >= 0.0 && total.high().is_finite());
    for diagnostic in analysis.diagnostics(0) {
        assert!(text.get(diagnostic.span.range()).is_some());
        for fix in &diagnostic.fixes {
            apply_edits(text, &fix.edits);
        }
    }
});
