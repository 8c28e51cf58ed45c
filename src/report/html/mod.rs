//! The report as one page, with no script and nothing to fetch.
//!
//! The modules here arrange figures and lay out charts. All markup is in `templates/`, whose
//! engine escapes every value.

mod axis;
mod curve;
mod diagram;
mod drivers;
mod hours;
mod opinions;
mod past;
mod specification;
mod summary;
mod typography;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Error, UndefinedBehavior, context};

use super::estimate::View;
use super::recognise::sealed;
use crate::project::BlockId;

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("templates/", $name)))),*] };
}

pub fn page(view: &View) -> Result<String, Error> {
    let environment = environment()?;
    let analysis = view.located.analysis;
    let page = environment.get_template("page.html")?.render(context! {
        name => &analysis.project.name,
        version => env!("CARGO_PKG_VERSION"),
        summary => summary::of(view),
        curve => curve::of(analysis),
        hours => hours::of(view),
        drivers => drivers::of(analysis),
        opinions => opinions::of(view),
        past => past::of(analysis),
        diagrams => diagram::of(analysis),
        specification => specification::of(view, &environment.get_template("block.html")?)?,
    })?;
    Ok(sealed(&page))
}

fn environment() -> Result<Environment<'static>, Error> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.add_filter("figure", typography::figure);
    let templates = templates![
        "page.html",
        "style.css",
        "parts.html",
        "summary.html",
        "curve.html",
        "hours.html",
        "drivers.html",
        "opinions.html",
        "past.html",
        "diagram.html",
        "block.html"
    ];
    for (name, source) in templates {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}

/// Ids may be missing or repeated, so links go by a block's place.
fn anchor(block: BlockId) -> String {
    format!("b{}-{}", block.file, block.block)
}
