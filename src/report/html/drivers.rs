//! The cost drivers that move the estimate most.

use minijinja::{Value, context};

use super::axis::percent;
use crate::analysis::Analysis;
use crate::estimate::sensitivity::{self, Swing};
use crate::text::number::{decimal, signed};

const MOST_SHOWN: usize = 8;

pub fn of(analysis: &Analysis) -> Vec<Value> {
    let swings = sensitivity::swings(&analysis.project, &analysis.learned, &analysis.estimate);
    let ratings = &analysis.project.settings.ratings;
    let reach = swings.iter().map(Swing::largest).fold(0.0, f64::max);
    // Bars start in the middle, and grow to the left for fewer hours.
    let side = |change: f64| {
        (change.abs() >= 0.05).then(|| {
            context! {
                hours => signed(change),
                from => percent(reach + change.min(0.0), 2.0 * reach),
                width => percent(change.abs(), 2.0 * reach),
            }
        })
    };
    let row = |swing: &Swing| {
        context! {
            name => swing.driver.driver().name,
            meaning => swing.driver.driver().meaning[0],
            rating => decimal(ratings.get(swing.driver), 2),
            rated => ratings.stated(swing.driver).is_some(),
            lower => side(swing.lower),
            higher => side(swing.higher),
        }
    };
    swings.iter().take(MOST_SHOWN).map(row).collect()
}
