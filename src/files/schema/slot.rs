//! What may be written at one place in a file, for tools that have the text and not yet a value.

use crate::files::{LoneFieldUnnamed, PathStep};
use bevy::reflect::TypeInfo;

use super::{
    AlsoTakes, FieldSpec, Form, MayBeBare, OneOrMany, Spelling, StructName, VariantNames, WrittenLike,
    describe::first_paragraph, struct_name, type_attribute,
};

/// One way of writing a value.
#[derive(Clone, Copy)]
pub(crate) enum CustomForm {
    Like(&'static TypeInfo),
    /// The id of a file that holds this type, or else the `id` of such a struct.
    IdOf(&'static TypeInfo),
    Keyword,
    /// A name, and one value in brackets.
    Wrapper(&'static str, &'static TypeInfo),
}

/// With no form, nothing is known of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct ValueSlot {
    form: Option<CustomForm>,
    /// The field that it is, or is in.
    pub field: Option<FieldSpec>,
}

/// A name that a value can start with.
pub(crate) struct NamedForm {
    pub name: &'static str,
    pub meaning: String,
    pub inside: Inside,
    /// It may be written with no brackets.
    pub may_be_bare: bool,
}

/// What a pair of brackets holds.
#[derive(Clone)]
pub(crate) enum Inside {
    Fields(&'static TypeInfo, Vec<(&'static str, ValueSlot)>),
    Items(ValueSlot),
    Entries(ValueSlot, ValueSlot),
}

impl Inside {
    /// The field that may be written without its name.
    pub fn lone_field(&self) -> Option<(&'static str, ValueSlot)> {
        let Self::Fields(info, fields) = self else { return None };
        let [lone] = fields[..] else { return None };
        type_attribute::<LoneFieldUnnamed>(info).map(|_| lone)
    }

    fn of(info: &'static TypeInfo, fields: impl Iterator<Item = FieldSpec>) -> Self {
        Self::Fields(
            info,
            FieldSpec::written(fields).into_iter().map(|field| (field.name(), ValueSlot::of_field(field))).collect(),
        )
    }
}

impl ValueSlot {
    pub fn of_file(info: Option<&'static TypeInfo>) -> Self {
        Self { form: info.map(CustomForm::Like), field: None }
    }

    pub fn id_of(info: &'static TypeInfo) -> Self {
        Self { form: Some(CustomForm::IdOf(info)), field: None }
    }

    fn of_field(field: FieldSpec) -> Self {
        Self {
            form: Some(CustomForm::Like(field.attribute::<WrittenLike>().map_or(field.info(), |like| (like.0)()))),
            field: Some(field),
        }
    }

    fn like(self, info: &'static TypeInfo) -> Self {
        Self { form: Some(CustomForm::Like(info)), ..self }
    }

    /// With options and custom types resolved.
    fn forms(self) -> Vec<CustomForm> {
        match self.form {
            Some(CustomForm::Like(info)) => match Form::of(info) {
                Form::Optional(inner) => self.like(inner).forms(),
                Form::Custom(custom) => {
                    (custom.forms)().into_iter().flat_map(|form| Self { form: Some(form), ..self }.forms()).collect()
                }
                Form::List(item) if self.field.is_some_and(FieldSpec::has::<OneOrMany>) => {
                    [vec![CustomForm::Like(info)], self.like(item).forms()].concat()
                }
                _ => vec![CustomForm::Like(info)],
            },
            other => other.into_iter().collect(),
        }
    }

    fn plain_forms(self) -> impl Iterator<Item = (&'static TypeInfo, Form)> {
        self.forms()
            .into_iter()
            .filter_map(|form| if let CustomForm::Like(info) = form { Some((info, Form::of(info))) } else { None })
    }

    /// The type whose id it takes.
    pub fn ids(self) -> Option<&'static TypeInfo> {
        self.forms().into_iter().find_map(|form| if let CustomForm::IdOf(info) = form { Some(info) } else { None })
    }

    /// Every type whose id it takes.
    pub fn all_ids(self) -> impl Iterator<Item = &'static TypeInfo> {
        self.forms().into_iter().filter_map(|form| if let CustomForm::IdOf(info) = form { Some(info) } else { None })
    }

    /// The first way in which it can be written, unless that is a spelling of its own.
    pub fn form(self) -> Option<Form> {
        if let CustomForm::Like(info) = self.forms().first()? { Some(Form::of(info)) } else { None }
    }

    pub fn is_required(self) -> bool {
        self.field.is_none_or(FieldSpec::is_required)
    }

    pub fn is_keyword(self) -> bool {
        self.forms().iter().any(|form| matches!(form, CustomForm::Keyword))
    }

    pub fn is_text(self) -> bool {
        self.plain_forms().any(|(_, form)| matches!(form, Form::Text))
    }

    pub fn is_bool(self) -> bool {
        self.plain_forms().any(|(_, form)| matches!(form, Form::Bool))
    }

    pub fn variants(self) -> Vec<NamedForm> {
        let of_form = |form| match form {
            CustomForm::Wrapper(name, inner) => vec![NamedForm {
                name,
                meaning: String::new(),
                inside: Inside::Items(self.like(inner)),
                may_be_bare: false,
            }],
            CustomForm::Like(info) => self.variants_of(info),
            CustomForm::IdOf(_) | CustomForm::Keyword => Vec::new(),
        };
        self.forms().into_iter().flat_map(of_form).collect()
    }

    fn variants_of(self, info: &'static TypeInfo) -> Vec<NamedForm> {
        match Form::of(info) {
            Form::Struct => {
                let own =
                    self.field.and_then(FieldSpec::attribute::<StructName>).map_or(struct_name(info), |name| name.0);
                let names = type_attribute::<VariantNames>(info).map_or(vec![own], |names| names.0.to_vec());
                let named = |name| NamedForm {
                    name,
                    meaning: first_paragraph(info.docs()),
                    inside: Inside::of(info, FieldSpec::all_of(info)),
                    may_be_bare: false,
                };
                names.into_iter().map(named).collect()
            }
            Form::Choice(variants) | Form::Variants(variants) => {
                let all = Spelling::all_of(variants);
                let named = |spelling: &Spelling| {
                    let also = variants
                        .get_attribute::<AlsoTakes>()
                        .filter(|also| also.0 == spelling.name)
                        .map_or(&[][..], |also| also.1);
                    let borrowed = also.iter().filter_map(|name| {
                        all.iter().flat_map(|other| other.fields()).find(|field| field.name() == *name)
                    });
                    let is_choice = matches!(Form::of(info), Form::Choice(_));
                    NamedForm {
                        name: spelling.name,
                        meaning: first_paragraph(spelling.named_by.map_or(spelling.variant, |(_, value)| value).docs()),
                        inside: Inside::of(info, spelling.fields().chain(borrowed)),
                        may_be_bare: is_choice
                            || (variants.has_attribute::<MayBeBare>()
                                && !FieldSpec::written(spelling.fields()).into_iter().any(FieldSpec::is_required)),
                    }
                };
                all.iter().map(named).collect()
            }
            _ => Vec::new(),
        }
    }

    /// After this bracket, with this name before it.
    pub fn inside(self, name: Option<&str>, bracket: &str) -> Inside {
        let found = match (bracket, name) {
            ("(", Some("Some")) => Some(Inside::Items(self)),
            ("(", Some(name)) => {
                self.variants().into_iter().find(|variant| variant.name == name).map(|variant| variant.inside)
            }
            _ => None,
        };
        // A struct's name may be left out, or mistyped.
        let unnamed = |(info, form)| match (bracket, form) {
            ("(", Form::Struct) => Some(Inside::of(info, FieldSpec::all_of(info))),
            ("[", Form::List(item)) => Some(Inside::Items(self.like(item))),
            ("{", Form::Map(key, value)) => Some(Inside::Entries(self.like(key), self.like(value))),
            _ => None,
        };
        found.or_else(|| self.plain_forms().find_map(unnamed)).unwrap_or(Inside::Items(Self::default()))
    }

    /// Of a field of the struct or variant that has this name, or of an item.
    pub fn child(self, name: Option<&str>, step: PathStep) -> Self {
        match (step, self.inside(name, if matches!(step, PathStep::Item(_)) { "[" } else { "(" })) {
            (PathStep::Field(wanted), Inside::Fields(_, fields)) => {
                fields.into_iter().find(|(name, _)| *name == wanted).map(|(_, slot)| slot).unwrap_or_default()
            }
            (PathStep::Item(_), Inside::Items(item)) => item,
            _ => Self::default(),
        }
    }

    /// By a path such as `attacks.Spear.damage`.
    pub fn at_path(self, path: &str) -> Self {
        path.split('.').fold(self, |slot, step| {
            let found = ["(", "[", "{"].into_iter().find_map(|bracket| match slot.inside(None, bracket) {
                Inside::Fields(_, fields) => {
                    fields.into_iter().find(|(name, _)| *name == step.trim()).map(|(_, slot)| slot)
                }
                Inside::Items(inner) | Inside::Entries(_, inner) => inner.form.and(Some(inner)),
            });
            found.unwrap_or_default()
        })
    }
}
