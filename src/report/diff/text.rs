use unicode_width::UnicodeWidthStr;

use super::{Compared, LEARNED_HEADING, overall};
use crate::report::{Align, Table};
use crate::text::escape;

pub fn text(projects: &[Compared]) -> String {
    let mut parts = Vec::new();
    for project in projects {
        parts.push(format!("{}\n", escape::terminal(&project.headline(projects))));
        if !project.diff.rows.is_empty() {
            parts.push(rows(project));
        }
        let notes: String =
            project.notes().iter().map(|it| format!("  {}\n", escape::terminal(it))).collect();
        parts.extend((!notes.is_empty()).then_some(notes));
    }
    parts.extend(overall(projects).map(|line| line + "\n"));
    parts.join("\n")
}

fn rows(project: &Compared) -> String {
    const WIDEST_NAME: usize = 40;
    let lines = project.lines();
    let rows: Vec<[String; 5]> = lines.iter().map(|line| project.cells(line)).collect();
    let explained = rows.iter().filter(|[.., reasons]| !reasons.is_empty());
    let width = explained.map(|[.., name, _]| name.width()).max().unwrap_or(0).min(WIDEST_NAME);
    let has_money = project.money(0.0).is_some();
    let columns = [("", Align::Right), ("", Align::Right), ("", Align::Left), ("", Align::Left)];
    let mut table = Table::new(&columns[usize::from(!has_money)..]);
    for [hours, money, kind, name, reasons] in rows {
        let gap = if name.is_empty() { 0 } else { width.saturating_sub(name.width()) + 2 };
        let said = format!("{name}{:gap$}{reasons}", "");
        table.push([hours].into_iter().chain(has_money.then_some(money)).chain([kind, said]));
    }
    let mut printed: Vec<String> =
        table.text().lines().skip(1).map(|it| format!("{it}\n")).collect();
    if let Some(first) = lines.iter().position(|line| line.is_learned) {
        let gap = if first > 0 { "\n" } else { "" };
        printed.insert(first, format!("{gap}  {LEARNED_HEADING}:\n"));
    }
    printed.concat()
}
