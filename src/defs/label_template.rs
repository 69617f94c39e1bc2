//! Text with `{words}` in it that stand for values.

/// What a banner's label can show.
pub(crate) const LABEL_WORDS: [&str; 8] =
    ["name", "living", "soldiers", "wounded", "morale", "stamina", "ammo", "army"];

/// A word that `value_of` does not know is left as it is. A value is never read as a template itself.
pub(crate) fn expand(template: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(word, rest)| Some((value_of(word)?, rest))) {
            Some((value, rest)) => text.extend([&*value, rest]),
            None => text.extend(["{", piece]),
        }
    }
    text
}

pub(crate) fn check_label(template: &str) -> Result<(), String> {
    let rest = expand(template, |word| LABEL_WORDS.contains(&word).then(String::new));
    match rest.find('{').map(|start| rest[start..].split_inclusive('}').next().unwrap_or_default()) {
        Some(word) => Err(format!("a label cannot show `{word}`; it can show {{{}}}", LABEL_WORDS.join("}, {"))),
        None => Ok(()),
    }
}
