//! Diagnostics in the formats that CI services read.

mod github;
mod gitlab;
mod sarif;

pub use github::github;
pub use gitlab::gitlab;
pub use sarif::{MOST_RESULTS, sarif};

use super::findings::Finding;

/// Services show only the first so many, so the worst go first.
fn worst_first<'a, 'b>(findings: &'a [Finding<'b>]) -> Vec<&'a Finding<'b>> {
    let mut sorted: Vec<&Finding> = findings.iter().collect();
    sorted.sort_by_key(|finding| std::cmp::Reverse(finding.diagnostic.severity));
    sorted
}
