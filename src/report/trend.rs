//! Size and hours over time.

use serde_json::json;

use super::{Align, Table, figures};
use crate::estimate::Forecast;
use crate::size::Points;
use crate::text::escape;
use crate::text::number::{counted, decimal, rounded, signed};

pub struct Series {
    pub name: String,
    pub root: String,
    /// From the oldest.
    pub points: Vec<Point>,
}

pub struct Point {
    pub commit: String,
    pub date: String,
    pub tag: Option<String>,
    pub subject: String,
    pub use_cases: usize,
    pub usp: Points,
    pub ucp: Points,
    pub hours: Forecast,
    /// The files that had to be counted for this point, working back from the newest.
    pub recounted_files: usize,
    /// The figures leave these out.
    pub unreadable_files: usize,
}

const CHART_WIDTH: usize = 60;
const CHART_HEIGHT: usize = 6;
const TABLE_ROWS: usize = 15;

pub fn text(all: &[Series]) -> String {
    all.iter().filter_map(one).collect::<Vec<_>>().join("\n")
}

fn one(series: &Series) -> Option<String> {
    let (first, last) = (series.points.first()?, series.points.last()?);
    let heading = format!(
        "{}: {} h -> {} over {}",
        series.name,
        rounded(first.hours.estimate),
        figures::hours(&last.hours),
        counted(series.points.len(), "version")
    );
    let hidden = series.points.len().saturating_sub(TABLE_ROWS);
    let mut text = format!("{}\n\n{}\n", escape::terminal(&heading), chart(&series.points));
    text += &table(&series.points, hidden).text();
    if hidden > 0 {
        text += &format!("\n  `--format csv` also lists {}.\n", counted(hidden, "earlier version"));
    }
    Some(text)
}

/// Columns of hours from zero. Where there are more versions than columns, each shows its last.
fn chart(points: &[Point]) -> String {
    const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let count = points.len();
    let width =
        if count > CHART_WIDTH { CHART_WIDTH } else { count * (CHART_WIDTH / count).min(6) };
    let hours = |column: usize| points[((column + 1) * count - 1) / width].hours.estimate;
    let top = (0..width).map(hours).fold(0.0, f64::max);
    let label = format!("{} h", rounded(top));
    let margin = label.len();
    let mut text = String::new();
    for level in (0..CHART_HEIGHT).rev() {
        let cell = |column| {
            let eighths = (hours(column) / top * (8 * CHART_HEIGHT) as f64).round() as usize;
            EIGHTHS[eighths.saturating_sub(8 * level).min(8)]
        };
        let axis = if level + 1 == CHART_HEIGHT { &label } else { "" };
        let cells: String = (0..width).map(cell).collect();
        text += &format!("  {axis:>margin$} │{}\n", cells.trim_end());
    }
    text += &format!("  {:>margin$} └{}\n", "0 h", "─".repeat(width));
    let (first, last) = (&points[0].date, &points[count - 1].date);
    let rest = width.saturating_sub(first.len() + 1);
    text + &format!("  {:margin$}  {first} {last:>rest$}\n", "")
}

fn table(points: &[Point], hidden: usize) -> Table {
    let mut table = Table::new(&[
        ("Date", Align::Left),
        ("Version", Align::Left),
        ("Use cases", Align::Right),
        ("USP", Align::Right),
        ("UCP", Align::Right),
        ("Hours (80% range)", Align::Right),
        ("Change", Align::Right),
        ("Subject", Align::Left),
    ]);
    for (at, point) in points.iter().enumerate().skip(hidden) {
        let earlier = at.checked_sub(1).map(|earlier| points[earlier].hours.estimate);
        table.push([
            point.date.clone(),
            point.tag.clone().unwrap_or_else(|| point.commit.chars().take(8).collect()),
            point.use_cases.to_string(),
            decimal(point.usp.fuzzy, 1),
            decimal(point.ucp.fuzzy, 1),
            figures::hours(&point.hours),
            earlier.map_or(String::new(), |it| format!("{} h", signed(point.hours.estimate - it))),
            point.subject.clone(),
        ]);
    }
    table
}

pub fn csv(all: &[Series]) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let columns = "project,commit,date,tag,subject,use_cases,usp,ucp,hours,low,high";
    writer.write_record(columns.split(','))?;
    for series in all {
        for point in &series.points {
            let tag = point.tag.as_deref().unwrap_or_default();
            let texts = [&series.name, &point.commit, &point.date, tag, &point.subject];
            let (hours, count) = (&point.hours, point.use_cases as f64);
            let numbers = [
                count,
                point.usp.fuzzy,
                point.ucp.fuzzy,
                hours.estimate,
                hours.low(),
                hours.high(),
            ];
            let texts = texts.map(|text| escape::cell(text).into_owned());
            writer.write_record(texts.into_iter().chain(numbers.map(|it| decimal(it, 3))))?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json(all: &[Series]) -> String {
    let size = |points: Points| json!({"crisp": points.crisp, "fuzzy": points.fuzzy});
    let point = |point: &Point| {
        let hours = &point.hours;
        json!({
            "commit": point.commit, "date": point.date, "tag": point.tag, "subject": point.subject,
            "use_cases": point.use_cases, "usp": size(point.usp), "ucp": size(point.ucp),
            "hours": {"estimate": hours.estimate, "low": hours.low(), "high": hours.high()},
            "recounted_files": point.recounted_files,
        })
    };
    let project = |series: &Series| {
        let points: Vec<_> = series.points.iter().map(point).collect();
        json!({"name": series.name, "root": series.root, "points": points})
    };
    format!(
        "{:#}\n",
        json!({"version": 1, "projects": all.iter().map(project).collect::<Vec<_>>()})
    )
}
