//! Size and hours over time.

use serde_json::json;

use super::{Align, Table, figures};
use crate::estimate::Forecast;
use crate::size::{Measure, Sizes};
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
    pub size: Sizes,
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
    let first = [("Date", Align::Left), ("Version", Align::Left), ("Use cases", Align::Right)];
    let sizes = Measure::ALL.map(|measure| (measure.name(), Align::Right));
    let last =
        [("Hours (80% range)", Align::Right), ("Change", Align::Right), ("Subject", Align::Left)];
    let mut table = Table::new(&[&first[..], &sizes, &last].concat());
    for (at, point) in points.iter().enumerate().skip(hidden) {
        let earlier = at.checked_sub(1).map(|earlier| points[earlier].hours.estimate);
        let version = point.tag.clone().unwrap_or_else(|| point.commit.chars().take(8).collect());
        let change = earlier.map(|it| format!("{} h", signed(point.hours.estimate - it)));
        let mut cells = vec![point.date.clone(), version, point.use_cases.to_string()];
        cells.extend(point.size.values().map(|points| decimal(points.fuzzy, 1)));
        cells.extend([
            figures::hours(&point.hours),
            change.unwrap_or_default(),
            point.subject.clone(),
        ]);
        table.push(cells);
    }
    table
}

pub fn csv(all: &[Series]) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let sizes = Measure::ALL.map(Measure::key).join(",");
    let columns = format!("project,commit,date,tag,subject,use_cases,{sizes},hours,low,high");
    writer.write_record(columns.split(','))?;
    for series in all {
        for point in &series.points {
            let tag = point.tag.as_deref().unwrap_or_default();
            let texts = [&series.name, &point.commit, &point.date, tag, &point.subject];
            let (hours, count) = (&point.hours, point.use_cases as f64);
            let numbers = [count].into_iter().chain(point.size.fuzzy().values());
            let numbers = numbers.chain([hours.estimate, hours.low(), hours.high()]);
            let texts = texts.map(|text| escape::cell(text).into_owned());
            writer.write_record(texts.into_iter().chain(numbers.map(|it| decimal(it, 3))))?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json(all: &[Series]) -> String {
    let point = |point: &Point| {
        let hours = &point.hours;
        let mut fields = json!({
            "commit": point.commit, "date": point.date, "tag": point.tag, "subject": point.subject,
            "use_cases": point.use_cases,
        });
        point.size.iter().for_each(|(measure, points)| fields[measure.key()] = json!(points));
        fields["hours"] =
            json!({"estimate": hours.estimate, "low": hours.low(), "high": hours.high()});
        fields["recounted_files"] = json!(point.recounted_files);
        fields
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
