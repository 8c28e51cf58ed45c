//! Made-up projects whose effort follows planted weights, since no public data has USP counts.

use rand::RngExt;
use reqlens::history::{Case, Counts, Dataset, EffortUnit, Element, SizeUnit, Total};
use reqlens::learn::{Random, seeded};
use reqlens::size::Measure;

/// Hours for one element. Against the published weights, actors are cheap, exceptions are dear
/// and long scenarios cost more than their length.
pub fn planted_hours(element: Element, count: u32) -> f64 {
    let factor = match element {
        Element::Actor => 0.5,
        Element::Exception => 3.0,
        Element::Scenario => 0.6 + 0.05 * f64::from(count),
        _ => 1.0,
    };
    4.0 * factor * element.scale().fuzzy(count)
}

/// A log-normal factor whose logarithm has this deviation.
pub fn noise(deviation: f64, random: &mut Random) -> f64 {
    (deviation * ((0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0)).exp()
}

pub fn case(counts: Counts) -> Case {
    let crisp = |element: Element| -> f64 {
        counts.of(element).iter().map(|&(count, times)| times * element.scale().crisp(count)).sum()
    };
    let mut case = Case { size: Element::ALL.map(crisp).iter().sum(), ..Case::default() };
    case.measures.set_counts(counts);
    case
}

/// Each project has its own habits: how many elements of each kind it writes, and how long.
pub fn projects(number: usize, deviation: f64, seed: u64) -> Dataset {
    let random = &mut seeded(seed);
    let project = |_| {
        let (mut counts, mut hours) = (Counts::default(), 0.0);
        let use_cases = random.random_range(5..40);
        for (element, longest) in Element::USP.into_iter().zip([14, 6, 25, 6, 9]) {
            let longest = random.random_range(2..=longest);
            for _ in 0..random.random_range(use_cases / 4..use_cases * 3) {
                let count = random.random_range(longest / 2..=longest);
                counts.add(element, count, 1.0);
                hours += planted_hours(element, count);
            }
        }
        (case(counts), hours * noise(deviation, random))
    };
    let unit = SizeUnit::Total(Total::crisp(Measure::Usp));
    Dataset::new(unit, EffortUnit::Hours, Vec::new(), (0..number).map(project))
}
