//! What a mistyped word may have meant.

/// The choice that a mistyped word most likely means, if any is near enough.
pub(crate) fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and no name is this long.
    let fold = |word: &str| word.trim().chars().take(64).collect::<String>().to_lowercase();
    let typed = fold(typed);
    let (distance, choice) =
        choices.into_iter().map(|choice| (strsim::osa_distance(&typed, &fold(choice)), choice)).min()?;
    (distance <= typed.chars().count().div_ceil(3)).then_some(choice)
}

/// Names the likely meaning of a mistyped word, or else lists the choices.
pub(crate) fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 32;
    let choices: Vec<&str> = choices.into_iter().collect();
    match nearest(typed, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "there are none to choose from".to_owned(),
        None => {
            let listed = choices[..choices.len().min(MOST_LISTED)].join("`, `");
            let more = if choices.len() > MOST_LISTED { " and more" } else { "" };
            format!("the choices are `{listed}`{more}")
        }
    }
}

/// The word of a help that starts as [`suggest`]'s does.
pub(super) fn suggested_in(help: &str) -> Option<&str> {
    let (word, _) = help.split_once("did you mean ")?.1.split_once('?')?;
    let is_number = word.parse::<f64>().is_ok();
    if is_number { Some(word) } else { word.strip_prefix('`')?.strip_suffix('`').filter(|word| !word.contains('`')) }
}
