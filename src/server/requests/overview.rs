//! `reqlens/overview`: each project's total, and its use cases by release.

use lsp_types::Uri;
use serde::Serialize;

use crate::estimate::Row;
use crate::estimate::plan::{self, GroupBy};
use crate::report::{breakdown, figures, notes};
use crate::server::state::State;
use crate::server::tracked::Tracked;

#[derive(Serialize)]
pub struct Overview {
    projects: Vec<Project>,
}

#[derive(Serialize)]
struct Project {
    name: String,
    root: Uri,
    summary: String,
    detail: String,
    releases: Vec<Release>,
}

#[derive(Serialize)]
struct Release {
    name: Option<String>,
    summary: String,
    items: Vec<Item>,
}

#[derive(Serialize)]
struct Item {
    name: String,
    uri: Uri,
    /// From 0.
    line: u32,
    summary: String,
}

pub fn overview(state: &State, totals_only: bool) -> Overview {
    let on_disk = state.projects.values().filter(|tracked| tracked.home.root().is_some());
    Overview {
        projects: on_disk.filter_map(|tracked| project(state, tracked, totals_only)).collect(),
    }
}

fn project(state: &State, tracked: &Tracked, totals_only: bool) -> Option<Project> {
    let analysis = tracked.analysis.as_ref().filter(|it| !it.project.files.is_empty())?;
    let facts =
        breakdown::headline(analysis).into_iter().map(|(name, value)| format!("{name}: {value}."));
    let detail: Vec<String> =
        facts.chain(notes::sentences(&analysis.estimate.calibration)).collect();
    let mut summary = state.caveats(tracked);
    summary.insert(0, figures::hours(&analysis.estimate.total));
    Some(Project {
        name: analysis.project.name.clone(),
        root: tracked.uri("")?,
        summary: summary.join(" · "),
        detail: detail.join("\n"),
        releases: if totals_only { Vec::new() } else { releases(state, tracked)? },
    })
}

fn releases(state: &State, tracked: &Tracked) -> Option<Vec<Release>> {
    let analysis = tracked.analysis.as_ref()?;
    let (project, estimate) = (&analysis.project, &analysis.estimate);
    let uri = |file| state.view_of(tracked, file)?.uri();
    let uris: Vec<Option<Uri>> = (0..project.files.len() as u32).map(uri).collect();
    let item = |row: &Row| {
        // The actors' row leads to the glossary, or else to the start of the project.
        let has_entries = |id: &&_| !project.block(**id).entries().is_empty();
        let glossary = || project.definitions.iter().find(has_entries).copied();
        let id =
            row.subject.block().or_else(glossary).or_else(|| Some(project.blocks().next()?.0))?;
        Some(Item {
            name: row.subject.block().map_or("Actors".to_owned(), |id| project.block(id).name()),
            uri: uris[id.file as usize].clone()?,
            line: project.placed(id).line,
            summary: figures::hours(&estimate.forecast([row])),
        })
    };
    let groups = plan::groups(project, estimate, GroupBy::Release).into_iter();
    let releases = groups.map(|group| Release {
        name: group.name,
        summary: figures::hours(&group.hours),
        items: group.rows.iter().filter_map(item).collect(),
    });
    Some(releases.collect())
}
