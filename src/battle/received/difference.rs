//! Finds where two states of one battle differ.

use serde_json::Value;

use crate::battle::BattleState;

impl BattleState {
    /// In words: the first Flag and field that differ, or else the first other field, with both values.
    pub fn first_difference(&self, theirs: &Self) -> Option<String> {
        let in_a_flag = self.flags.iter().zip(&theirs.flags).find_map(|(own, theirs)| {
            let field = first_field("", &serde_json::to_value(own).ok()?, &serde_json::to_value(theirs).ok()?)?;
            Some(format!("Flag `{}`, {field}", own.name))
        });
        in_a_flag.or_else(|| {
            first_field("", &serde_json::to_value(&self.live).ok()?, &serde_json::to_value(&theirs.live).ok()?)
        })
    }
}

fn first_field(path: &str, own: &Value, theirs: &Value) -> Option<String> {
    let inside = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
    match (own, theirs) {
        (Value::Object(own), Value::Object(theirs)) if own.keys().eq(theirs.keys()) => {
            own.iter().find_map(|(key, value)| first_field(&inside(key), value, &theirs[key]))
        }
        (Value::Array(own), Value::Array(theirs)) if own.len() == theirs.len() => {
            (0..own.len()).find_map(|index| first_field(&inside(&index.to_string()), &own[index], &theirs[index]))
        }
        // As text, so that 0 and -0 differ here as they do in the hash.
        _ => {
            let [own, theirs] = [own, theirs].map(Value::to_string);
            (own != theirs).then(|| format!("field `{path}`: {own:.200} here, and {theirs:.200} on the host"))
        }
    }
}
