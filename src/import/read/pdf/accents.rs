//! TeX draws `ö` as a `¨` and an `o` in one place.

use unicode_normalization::char::compose;

use super::ink::Glyph;

/// Adds a glyph or, where it lies over or under the last one as its accent, joins the two.
pub fn push(glyphs: &mut Vec<Glyph>, glyph: Glyph) {
    let joined =
        glyphs.last().and_then(|last| joined(&glyph, last).or_else(|| joined(last, &glyph)));
    glyphs.truncate(glyphs.len() - usize::from(joined.is_some()));
    glyphs.push(joined.unwrap_or(glyph));
}

fn joined(letter: &Glyph, accent: &Glyph) -> Option<Glyph> {
    let mark = match accent.sign {
        '`' => '\u{300}',
        '´' => '\u{301}',
        'ˆ' => '\u{302}',
        '˜' => '\u{303}',
        '¨' => '\u{308}',
        '˚' => '\u{30a}',
        'ˇ' => '\u{30c}',
        '¸' => '\u{327}',
        _ => return None,
    };
    let is_over = (letter.left..letter.right).contains(&accent.left.midpoint(accent.right))
        && (letter.baseline - accent.baseline).abs() < letter.size / 2.0;
    // An `i` under an accent has no dot.
    let sign = compose(if letter.sign == 'ı' { 'i' } else { letter.sign }, mark)?;
    is_over.then_some(Glyph { sign, ..*letter })
}

#[test]
fn an_accent_joins_the_letter_that_it_lies_over_and_no_other() {
    let mut glyphs = Vec::new();
    for (sign, left) in [('¨', 0.0), ('o', 0.0), ('c', 5.0), ('¸', 5.5), ('´', 10.0), ('a', 15.0)]
    {
        push(&mut glyphs, Glyph { sign, left, right: left + 5.0, size: 10.0, ..Glyph::default() });
    }
    assert_eq!(glyphs.iter().map(|it| it.sign).collect::<String>(), "öç´a");
}
