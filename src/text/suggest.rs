/// The candidate that `written` is most likely a misspelling of, whatever the case.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = written.to_lowercase();
    let length = written.chars().count();
    // Short words lie close to many others, so they are allowed fewer slips.
    let allowed = match length {
        0..=3 => 0,
        4..=7 => 1,
        _ => 2,
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&written, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn a_slip_is_matched_and_another_word_is_not() {
        let labels = ["Actors", "Preconditions", "Postconditions"];
        assert_eq!(closest("precondtions", labels), Some("Preconditions"));
        assert_eq!(closest("Acotrs", labels), Some("Actors"));
        assert_eq!(closest("Author", labels), None);
    }
}
