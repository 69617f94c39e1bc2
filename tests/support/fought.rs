//! What `simulate` wrote.

use bevy::math::DVec2;
use serde_json::Value;

pub struct Fought {
    pub result: Value,
    pub events: Vec<Value>,
    pub trace: Vec<Value>,
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn point(value: &Value) -> DVec2 {
    DVec2::new(number(&value[0]), number(&value[1]))
}

fn find<'a>(line: &'a Value, id: &str) -> &'a Value {
    line["flags"].as_array().unwrap().iter().find(|flag| flag["id"] == id).unwrap_or_else(|| panic!("no Flag {id}"))
}

impl Fought {
    /// As it stood at the end.
    pub fn flag(&self, id: &str) -> &Value {
        find(&self.result, id)
    }

    pub fn living(&self, id: &str) -> f64 {
        number(&self.flag(id)["living"])
    }

    pub fn at(&self, id: &str) -> DVec2 {
        point(&self.flag(id)["at"])
    }

    pub fn events_of(&self, kind: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["type"] == kind).collect()
    }

    /// The times at which an event of this type befell the Flag.
    pub fn times(&self, kind: &str, id: &str) -> Vec<f64> {
        self.events_of(kind).iter().filter(|event| event["flag"] == id).map(|event| number(&event["time"])).collect()
    }

    #[track_caller]
    pub fn when(&self, kind: &str, id: &str) -> f64 {
        *self.times(kind, id).first().unwrap_or_else(|| panic!("{id} had no `{kind}` event"))
    }

    /// The reason for which the Flag's only failed order failed.
    #[track_caller]
    pub fn failure(&self, id: &str) -> &str {
        let failures: Vec<_> = self.events_of("order_failed").into_iter().filter(|event| event["flag"] == id).collect();
        assert_eq!(failures.len(), 1, "{failures:?}");
        failures[0]["reason"].as_str().unwrap()
    }

    pub fn soldiers_at_the_end(&self, id: &str) -> Vec<DVec2> {
        find(self.trace.last().unwrap(), id)["soldiers"].as_array().unwrap().iter().map(point).collect()
    }

    /// The sum of one key over the events of a type.
    pub fn total(&self, kind: &str, key: &str) -> f64 {
        self.events_of(kind).iter().map(|event| number(&event[key])).sum()
    }

    pub fn damage_to(&self, id: &str) -> f64 {
        self.events_of("attack").iter().filter(|event| event["to"] == id).map(|event| number(&event["damage"])).sum()
    }

    /// One key of each of the Flag's attacks.
    pub fn each(&self, id: &str, key: &str) -> Vec<f64> {
        self.attacks_by(id).iter().map(|attack| number(&attack[key])).collect()
    }

    /// One key of the Flag's trace, at each whole second.
    pub fn curve(&self, id: &str, key: &str) -> Vec<f64> {
        self.track(id).iter().map(|flag| number(&flag[key])).collect()
    }

    pub fn attacks_by(&self, id: &str) -> Vec<&Value> {
        self.events_of("attack").into_iter().filter(|event| event["from"] == id).collect()
    }

    #[track_caller]
    pub fn first_damage_by(&self, id: &str) -> f64 {
        number(&self.attacks_by(id).first().unwrap_or_else(|| panic!("{id} never attacked"))["damage"])
    }

    /// The Flag at each whole second.
    pub fn track(&self, id: &str) -> Vec<&Value> {
        self.trace.iter().map(|line| find(line, id)).collect()
    }

    pub fn path(&self, id: &str) -> Vec<DVec2> {
        self.track(id).iter().map(|flag| point(&flag["at"])).collect()
    }

    /// Its living soldiers at each whole second.
    pub fn soldiers(&self, id: &str) -> Vec<Vec<DVec2>> {
        self.track(id).iter().map(|flag| flag["soldiers"].as_array().unwrap().iter().map(point).collect()).collect()
    }
}
