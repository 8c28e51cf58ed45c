//! About whole projects: each one's total, its use cases by release, and its base in git.

use serde_json::{Value, json};

use crate::analysis::Analysis;
use crate::estimate::Row;
use crate::estimate::plan::{self, GroupBy};
use crate::ide::plans;
use crate::report::{breakdown, figures, notes};
use crate::server::state::State;
use crate::server::tracked::Tracked;
use crate::server::{convert, uri};
use crate::workspace::git::{Fetch, Repository};

pub fn overview(state: &State, totals_only: bool) -> Value {
    let projects = state.projects.values().filter_map(|tracked| project(tracked, totals_only));
    Value::from_iter([("projects", Value::from_iter(projects))])
}

/// The branch and the commit that changes in a project's folder are measured from.
pub fn base(state: &State, root: &str) -> Option<Value> {
    let folder = uri::to_path(root).filter(|_| state.options.git)?;
    let since = if state.options.since == "off" { "" } else { &state.options.since };
    let base = Repository::find(&folder, Fetch::Never).ok()?.base(since).ok()?;
    Some(json!({"name": base.name, "commit": base.commit.as_str()}))
}

fn project(tracked: &Tracked, totals_only: bool) -> Option<Value> {
    let analysis = tracked.analysis.as_ref().filter(|it| !it.project.files.is_empty())?;
    let facts = breakdown::headline(analysis).into_iter();
    let facts = facts.map(|(name, value)| format!("{name}: {value}."));
    let detail = Vec::from_iter(facts.chain(notes::sentences(&analysis.estimate.calibration)));
    let summary = [vec![figures::hours(&analysis.estimate.total)], tracked.caveats()].concat();
    let mut project = json!({
        "name": analysis.project.name,
        "root": tracked.uri("")?,
        "summary": summary.join(" · "),
        "detail": convert::quoted(&detail.join("\n"), "`"),
        "takesFolders": tracked.home.root().is_some_and(|root| root.is_declared),
        "diskVersion": tracked.stored.changes,
    });
    project["releases"] = if totals_only { json!([]) } else { releases(tracked, analysis) };
    Some(project)
}

fn releases(tracked: &Tracked, Analysis { project, estimate, .. }: &Analysis) -> Value {
    let uris: Vec<_> = project.files.iter().map(|file| tracked.uri(&file.path)).collect();
    let item = |row: &Row| {
        // The actors' row leads to the glossary, or else to the start of the project.
        let has_entries = |id: &&_| !project.block(**id).entries().is_empty();
        let glossary = || project.definitions.iter().find(has_entries).copied();
        let id =
            row.subject.block().or_else(glossary).or_else(|| Some(project.blocks().next()?.0))?;
        // An editor cannot show a place in Word or PDF.
        let plan = || plans::plan_of(project, id).unwrap_or(id);
        let id = if project.file(id).has_lines() { id } else { plan() };
        Some(json!({
            "name": row.subject.block().map_or("Actors".to_owned(), |id| project.block(id).name()),
            "uri": uris[id.file as usize],
            "line": project.placed(id).line,
            "summary": figures::hours(&estimate.forecast([row])),
        }))
    };
    let release = |group: plan::Group| {
        let title = group.name.as_deref().map_or("No release".to_owned(), figures::release);
        let summary = figures::hours(&group.hours);
        let mut release = json!({"name": group.name, "title": title, "summary": summary});
        release["items"] = group.rows.iter().filter_map(item).collect();
        release
    };
    plan::groups(project, estimate, GroupBy::Release).into_iter().map(release).collect()
}
