use std::hash::{DefaultHasher, Hasher};

use crate::text::words;

/// An id or a title, reduced so that `UC-03`, `uc3` and `UC 3` are one name, and `UC-1.1` and
/// `UC-11` are two. It is a hash, so that indexing a project allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NameKey(u64);

impl NameKey {
    pub fn of(name: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        let mut in_number = false;
        let mut only_zeros = true;
        for character in words::composed(name).chars().flat_map(char::to_lowercase).chain([' ']) {
            let digit = character.is_ascii_digit();
            if in_number && !digit {
                hasher.write_u8(b'.');
            }
            only_zeros = !digit || only_zeros && character == '0';
            if character.is_alphanumeric() && !(digit && only_zeros) {
                hasher.write_u32(character.into());
            }
            in_number = digit;
        }
        Self(hasher.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::NameKey;

    #[test]
    fn spelling_does_not_matter_and_numbers_do() {
        assert_eq!(NameKey::of("UC-03"), NameKey::of("uc3"));
        assert_eq!(NameKey::of("Borrow a book."), NameKey::of("BORROW  A BOOK"));
        for other in ["UC-11", "UC-1", "UC-10.1", "UC-1.10"] {
            assert_ne!(NameKey::of("UC-1.1"), NameKey::of(other));
        }
    }
}
