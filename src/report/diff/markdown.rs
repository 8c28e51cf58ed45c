//! A pull-request comment. What does not fit is summed, so the totals stay whole.

use super::{Compared, LEARNED_HEADING, Line, hours, overall};
use crate::report::{Align, Table};
use crate::text::escape;
use crate::text::number::counted;

/// GitHub takes 65,536 characters. These are bytes, and leave room for a line that a script adds.
const ROOM: usize = 65_000;
/// More rows than this never fit.
const MOST_ROWS: usize = ROOM / 24;

pub fn markdown(projects: &[Compared]) -> String {
    let has_news = |it: &&Compared| !it.diff.rows.is_empty() || !it.doubts().is_empty();
    let mut shown: Vec<&Compared> = projects.iter().filter(has_news).collect();
    if shown.is_empty() {
        shown.extend(projects.iter().take(usize::from(projects.len() == 1)));
    }
    let render = |count: usize, rows: usize| {
        let mut parts: Vec<String> =
            shown[..count].iter().map(|it| one(it, projects, rows)).collect();
        let unlisted = (count < projects.len()).then(|| match shown.len() - count {
            0 => format!(" {} did not change.", counted(projects.len() - count, "project")),
            more => format!(" {} did not fit here.", counted(more, "changed project")),
        });
        parts.extend(
            overall(projects).map(|all| format!("**{all}.**{}\n", unlisted.unwrap_or_default())),
        );
        parts.join("\n")
    };
    let longest = shown.iter().map(|it| it.diff.rows.len()).max().unwrap_or(0);
    let count = largest(shown.len(), |count| render(count, 0).len() <= ROOM);
    render(count, largest(longest.min(MOST_ROWS), |rows| render(count, rows).len() <= ROOM))
}

/// The largest number up to `most` that fits, or 0.
fn largest(most: usize, fits: impl Fn(usize) -> bool) -> usize {
    if fits(most) { most } else { (1..most).collect::<Vec<_>>().partition_point(|&it| fits(it)) }
}

fn one(project: &Compared, all: &[Compared], most_rows: usize) -> String {
    let mut parts = vec![format!("### {}\n", escape::markdown(&project.headline(all)))];
    let breaches = project.breach_sentences().into_iter();
    parts.extend(breaches.map(|breach| format!("**Failed:** {}.\n", escape::markdown(&breach))));
    let (learned, scope): (Vec<Line>, Vec<Line>) =
        project.lines().into_iter().partition(|it| it.is_learned);
    if !scope.is_empty() {
        parts.push(table(project, &scope, most_rows).markdown());
    }
    if !learned.is_empty() {
        parts.extend([
            format!("**{LEARNED_HEADING}**\n"),
            table(project, &learned, most_rows).markdown(),
        ]);
    }
    let notes = project.notes().into_iter();
    parts.push(notes.map(|note| format!("- {}\n", escape::markdown(&note))).collect());
    parts.join("\n")
}

/// Keeps the rows about the whole project, and then those with the most hours.
fn table(project: &Compared, rows: &[Line], most_rows: usize) -> Table {
    let weight = |line: &Line| match line.row.blocks {
        [None, None] => f64::INFINITY,
        _ => line.hours.abs().max(line.row.rework.unwrap_or(0.0)),
    };
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by(|&a, &b| weight(&rows[b]).total_cmp(&weight(&rows[a])));
    let dropped = order.split_off(most_rows.min(rows.len()));
    order.sort_unstable();
    let rest = (!dropped.is_empty()).then(|| {
        let delta = dropped.iter().map(|&at| rows[at].hours).sum();
        let what = counted(dropped.len(), "smaller row");
        let hint = "reqlens diff lists them all".to_owned();
        [hours(delta), project.money(delta).unwrap_or_default(), String::new(), what, hint]
    });
    let has_money = project.money(0.0).is_some();
    let is_kept = |column: usize| has_money || column != 1;
    let names = ["Hours", "Cost", "Change", "What", "Why"].into_iter().enumerate();
    let column = |(at, name)| (name, if at < 2 { Align::Right } else { Align::Left });
    let mut table =
        Table::new(&names.filter(|(at, _)| is_kept(*at)).map(column).collect::<Vec<_>>());
    for cells in order.iter().map(|&at| project.cells(&rows[at])).chain(rest) {
        table.push(cells.into_iter().enumerate().filter(|(at, _)| is_kept(*at)).map(|(_, it)| it));
    }
    table
}
