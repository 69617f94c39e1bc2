//! What is listed twice, in one file or by a file and its parent.

use std::collections::HashMap;

use super::Written;
use crate::files::{Value, normalise};

/// Lists in which a repeat is usual, or that have a lint of their own.
const MAY_REPEAT: [&str; 11] = [
    "divisions",
    "orders",
    "points",
    "flags",
    "units",
    "stages",
    "lessons",
    "armies",
    "expectations",
    "warband",
    "levies",
];

pub(super) fn check(written: Written) {
    let is_list = written.node.is_some_and(|node| matches!(node.value, Value::List(_)));
    if is_list && !MAY_REPEAT.contains(&written.name) {
        check_list(written, false);
    }
    if written.name == "loot" {
        check_list(written.get("items"), true);
    } else if written.name != "points" {
        written.parts().into_iter().for_each(check);
    }
}

/// `is_drawn_from` says that an id in it is picked at random.
fn check_list(list: Written, is_drawn_from: bool) {
    let items = list.items();
    if items.len() < 2 {
        return;
    }
    let mut seen = HashMap::new();
    for item in items {
        let label =
            [item, item.get("name"), item.get("id")].map(Written::label).into_iter().find(|label| !label.is_empty());
        let key = label.as_deref().map_or_else(|| fingerprint(item), normalise);
        let Some(&first) = seen.get(&key) else {
            seen.insert(key, item);
            continue;
        };
        let what = label.map_or("this".into(), |label| format!("`{label}`"));
        let is_inherited = first.node.zip(item.node).is_some_and(|(first, item)| !first.is_in_file_of(item));
        let how = if is_inherited { "inherited already" } else { "listed twice" };
        let (effect, help) = match list.name {
            _ if is_drawn_from => ("so it comes twice as often", "delete one"),
            _ if !item.label().is_empty() => ("and counts once", "delete it"),
            "attacks" | "supplies" => {
                ("so the Flag has both", "to have two, name them apart; to replace one, give the whole list")
            }
            "resources" | "attributes" | "gates" => ("and only one of them counts", "delete or rename one"),
            "modifiers" | "hills" | "recruits" => ("so it applies twice", "delete it, or make the first stronger"),
            "foes" | "ways" => ("so players cannot tell them apart", "delete or rename one"),
            _ => ("exactly as it is here", "delete it"),
        };
        item.warn_with(
            Some((first, "the first is here")),
            &format!("{what} is {how} in `{}`, {effect}", list.name),
            help,
        );
    }
}

/// The same for two values that differ only in layout, spelling and the order of their fields.
fn fingerprint(written: Written) -> String {
    let parts = || written.parts().into_iter().filter(|part| part.node.is_some());
    match written.node.map(|node| &node.value) {
        Some(Value::Struct { .. }) => {
            let mut fields: Vec<_> = parts().map(|part| format!("{}:{}", part.name, fingerprint(part))).collect();
            fields.sort();
            format!("({})", fields.join(","))
        }
        Some(Value::Tuple { name, .. }) => {
            let name = name.as_ref().map_or("", |name| name.ident());
            format!("{name}({})", parts().map(fingerprint).collect::<Vec<_>>().join(","))
        }
        Some(Value::List(_)) => format!("[{}]", parts().map(fingerprint).collect::<Vec<_>>().join(",")),
        Some(Value::Scalar) if let Some(number) = written.value() => number.to_string(),
        _ => written.node.and_then(|node| node.key()).map_or(written.text().into(), |text| format!("{text:?}")),
    }
}
