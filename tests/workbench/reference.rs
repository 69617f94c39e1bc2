//! Makes `docs/reference.md` from the doc comments in `src/data`.

use std::fs;

use crate::support::{checkout, files_under};

/// The files whose types are listed first, in this order.
const FIRST: [&str; 22] = [
    "unit",
    "attack",
    "modifier",
    "stat",
    "expectation",
    "kit/mod",
    "kit/equipment",
    "kit/skill",
    "kit/progression",
    "itinerary",
    "ability",
    "status",
    "damage_type",
    "missile",
    "stance",
    "formation",
    "weather",
    "terrain",
    "battlefield",
    "shape",
    "works",
    "scenario/mod",
];
const HEAD: &str = "# Field reference

<!-- Made from the doc comments in src/data by `UPDATE=1 scripts/test reference`. -->

[Data files](data.md) says how files are found, written and inherited. Lengths are in metres, times in seconds and
angles in degrees. A field in **bold** is required, and one with no default is absent or empty.
";

struct Row {
    name: String,
    is_required: bool,
    default: String,
    meaning: String,
}

struct Section {
    title: String,
    intro: String,
    is_enum: bool,
    rows: Vec<Row>,
}

impl Row {
    /// From "`name`: ..", "`name`, required: .." or "`name` = default: ..".
    fn parse(line: &str) -> Option<Self> {
        let (name, rest) = line.strip_prefix('`')?.split_once('`')?;
        let (terms, meaning) = format!("{rest} ")
            .split_once(": ")
            .map(|(terms, meaning)| (terms.to_owned(), meaning.trim().to_owned()))?;
        let default = if ["", ", required"].contains(&&*terms) { "" } else { terms.strip_prefix(" = ")? };
        Some(Self { name: name.into(), is_required: terms == ", required", default: default.into(), meaning })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.name.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    }
}

fn sections(source: &str) -> Vec<Section> {
    let (mut sections, mut intro, mut is_in_row) = (Vec::<Section>::new(), Vec::new(), false);
    for line in source.lines() {
        if let Some(doc) = line.strip_prefix("/// ") {
            intro.push(doc);
        } else if let Some((doc, section)) = line.strip_prefix("    /// ").zip(sections.last_mut()) {
            match (Row::parse(doc), section.rows.last_mut()) {
                (Some(row), _) => (is_in_row, ()) = (true, section.rows.push(row)),
                (None, Some(row)) if is_in_row => row.meaning = format!("{} {doc}", row.meaning).trim().into(),
                _ => {}
            }
        } else if !line.starts_with("#[") {
            let (words, intro) = (line.split(' ').collect::<Vec<_>>(), std::mem::take(&mut intro).join(" "));
            if let ["pub(crate)", kind @ ("struct" | "enum"), name, ..] = words[..] {
                let (title, intro) = match intro
                    .strip_prefix("Written ")
                    .and_then(|rest| rest.split_once(". ").or(rest.rsplit_once('.')))
                {
                    Some((title, intro)) => {
                        (title.replace("(..)", "").replace('`', "").replace("as an ", ""), intro.into())
                    }
                    None => (name.into(), intro),
                };
                sections.push(Section { title, intro, is_enum: kind == "enum", rows: Vec::new() });
            }
            is_in_row = false;
        }
    }
    sections.retain(|section| !section.rows.is_empty());
    sections
}

fn sources() -> Vec<(String, String)> {
    let root = checkout("src/data");
    let read = |path: std::path::PathBuf| {
        (
            path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/"),
            fs::read_to_string(path).unwrap(),
        )
    };
    let mut sources: Vec<_> = files_under(&root).into_iter().map(read).collect();
    sources.sort_by_key(|(name, _)| {
        (FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len()), !name.contains('/'))
    });
    sources
}

fn page() -> String {
    let all: Vec<_> = sources().iter().flat_map(|(_, source)| sections(source)).collect();
    let linked = |text: &str| {
        let names = all.iter().flat_map(|section| section.title.split(" or ").map(move |name| (name, &section.title)));
        names.fold(text.to_owned(), |text, (name, title)| {
            let link = format!("[`{name}`](#{})", title.to_lowercase().replace(' ', "-"));
            ["of", "A", "An", "a", "or", "in", "and", "64"]
                .iter()
                .fold(text, |text, word| text.replace(&format!("{word} `{name}`"), &format!("{word} {link}")))
        })
    };
    let mut page = HEAD.to_owned();
    for Section { title, intro, is_enum, rows } in &all {
        let head = if *is_enum {
            "| written | meaning |\n| --- | --- |"
        } else {
            "| field | meaning | default |\n| --- | --- | --- |"
        };
        page += &format!(
            "\n## {title}\n\n{}{head}\n",
            if intro.is_empty() { String::new() } else { format!("{intro}\n\n") }
        );
        for Row { name, is_required, default, meaning } in rows {
            let (mark, default) =
                (if *is_required { "**" } else { "" }, if *is_enum { String::new() } else { format!(" {default} |") });
            let name = if *is_enum { name.clone() } else { name.replace(", ", "`, `") };
            page += &format!("| {mark}`{name}`{mark} | {} |{}\n", linked(meaning), default.replace("  ", " "));
        }
    }
    page
}

#[test]
fn the_reference_is_current() {
    let path = checkout("docs/reference.md");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, page()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page(), "run `UPDATE=1 scripts/test reference`");
}

/// Each call that reads a field by name: the reader, the name, and what follows it.
fn readings(source: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    const READERS: [&str; 15] = [
        "count",
        "distinct",
        "required",
        "optional",
        "list",
        "number",
        "seconds",
        "metres",
        "share",
        "switch",
        "part",
        "parts",
        "reference_or",
        "rate",
        "points",
    ];
    source.match_indices("(\"").filter_map(|(at, _)| {
        let (reader, (name, rest)) = (
            source[..at].rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?,
            source[at + 2..].split_once('"')?,
        );
        READERS.contains(&reader).then_some((reader, name, rest))
    })
}

#[test]
fn the_reference_agrees_with_the_loader() {
    let sources = sources();
    let everywhere: Vec<_> =
        sources.iter().flat_map(|(_, source)| sections(source)).flat_map(|section| section.rows).collect();
    let mut checked = 0;
    for (file, source) in &sources {
        let own: Vec<_> = sections(source).into_iter().flat_map(|section| section.rows).collect();
        for (reader, name, rest) in
            readings(source).filter(|reading| !(file == "unit" && reading.2.starts_with(", 5000")))
        {
            // A few readers work on behalf of a type in another file.
            let is_lent = own.is_empty()
                || ["modifiers", "walls", "gates", "orders"].contains(&name)
                || (file.as_str(), name) == ("rules", "range");
            let rows = if is_lent { &everywhere } else { &own };
            let default = rest.strip_prefix(", ").and_then(|rest| rest.split([',', ')']).next()?.parse::<f64>().ok());
            let agrees = |row: &&Row| match row.name.contains('(') {
                true => true,
                false => {
                    (reader != "required" || row.is_required)
                        && default.is_none_or(|default| row.default.parse() == Ok(default))
                }
            };
            let described = |rows: &[Row]| rows.iter().filter(agrees).any(|row| row.names().any(|other| other == name));
            let is_in_a_meaning = rows.iter().any(|row| row.meaning.contains(&format!("{name})`")));
            assert!(
                described(rows) || is_in_a_meaning,
                "src/data/{file}.rs reads `{name}`, and no doc comment there says the same"
            );
            checked += 1;
        }
    }
    assert!(checked > 200, "only {checked} fields were found");
    let code: String = sources.iter().map(|(_, source)| source.as_str()).collect();
    for name in everywhere.iter().filter(|row| row.name.starts_with(char::is_lowercase)).flat_map(Row::names) {
        assert!(name.is_empty() || code.contains(&format!("\"{name}\"")), "nothing reads `{name}`");
    }
}
