use std::path::PathBuf;

use super::{Outcome, Status, output, projects};
use crate::lint::{RULES, Rule};
use crate::report::{Document, breakdown};
use crate::text::{Severity, closest, words};
use crate::workspace::Loaded;

#[derive(clap::Args)]
pub struct Args {
    /// A use case's id or title, a rule's name, or `project`
    #[arg(value_name = "ID|RULE")]
    name: String,
    /// Where the use case is [default: the current folder]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    // "Empty branch" could be a title, while `empty-branch` is surely the rule.
    if let Some(rule) = RULES.iter().find(|rule| rule.name.eq_ignore_ascii_case(&args.name)) {
        output::print(&page(rule))?;
        return Ok(Status::Fine);
    }
    let likely_rule = closest(&args.name, RULES.iter().map(|rule| rule.name));
    let (loaded, status) = projects::load(&args.paths).map_err(|error| match likely_rule {
        Some(rule) => unknown(&args.name, Some(rule)),
        None => error.to_string(),
    })?;
    let found: Vec<String> = loaded
        .iter()
        .filter_map(|loaded| explain(loaded, &args.name))
        .map(|document| document.text())
        .collect();
    if found.is_empty() {
        let blocks = loaded.iter().flat_map(|loaded| loaded.analysis.project.blocks());
        return Err(unknown(
            &args.name,
            likely_rule.or(closest(&args.name, blocks.map(|(_, placed)| placed.block().title()))),
        )
        .into());
    }
    output::print(&found.join("\n"))?;
    if status == Status::Incomplete {
        output::warning(&"the figures leave out every file that could not be read");
    }
    Ok(status)
}

fn unknown(name: &str, likely: Option<&str>) -> String {
    let advice = likely.map_or("`reqlens estimate` lists the use cases".to_owned(), |likely| {
        format!("did you mean `{likely}`?")
    });
    format!("no use case or rule is called `{name}`; {advice}")
}

fn explain(loaded: &Loaded, name: &str) -> Option<Document> {
    let analysis = &loaded.analysis;
    let Some(block) = analysis.project.resolve(name) else {
        return [&analysis.project.name, "project"]
            .map(words::key)
            .contains(&words::key(name))
            .then(|| breakdown::project(analysis));
    };
    let mut document = breakdown::block(analysis, block);
    let errors = analysis.findings(block).filter(|finding| finding.severity == Severity::Error);
    let placed = analysis.project.placed(block);
    let errors = errors.map(|error| match placed.line_of(error.span) {
        Some(line) => format!("Line {line} has an error: {}", error.message),
        None => format!("It has an error: {}", error.message),
    });
    document.lines(
        [format!("It is written at {}.", projects::locate(loaded).place(block))]
            .into_iter()
            .chain(errors),
    );
    Some(document)
}

fn page(rule: &Rule) -> String {
    let default = rule.severity.map_or("off", Severity::name);
    format!(
        "{} (by default: {default})\n\n{}\n\n{}\n",
        rule.name,
        rule.summary,
        rule.help.trim_end()
    )
}
