//! Walks a tree and a reflected value together.

use bevy::reflect::{
    FromReflect, PartialReflect, ReflectMut, TypeInfo, Typed,
    enums::{DynamicEnum, DynamicVariant, EnumInfo},
    list::List,
    tuple::DynamicTuple,
};

use crate::files::{
    AlsoTakes, Deferred, Distinct, FieldCheck, FieldNode, FieldSpec, Finish, Flatten, Form, FreeText, Length,
    LoneFieldUnnamed, MayBeBare, NamesVariant, Node, OneOrMany, ReadContext, Source, Span, Spelling, StructName,
    StructReader, Value, ValueReader, VariantNames, blank, blank_of, number_in, quoted, set_number, struct_name,
    suggest, type_attribute,
};

/// Each field has its default, or is blank if it has none. Nothing is worked out from them.
pub(crate) fn defaults<T: FromReflect + Typed>(context: &dyn ReadContext) -> T {
    let mut value = blank_of::<T>();
    let mut reader = ValueReader::new(None, "");
    reader.context = context;
    reader.apply_defaults(T::type_info(), &mut value);
    value
}

impl<'a> ValueReader<'a> {
    /// With stand-ins for whatever has a fault.
    pub fn read<T: FromReflect + Typed>(self) -> T {
        self.try_read().unwrap_or_else(blank_of)
    }

    /// `None` for an unknown id or variant, and for a struct that its [`finish`] discards.
    pub fn try_read<T: FromReflect + Typed>(self) -> Option<T> {
        let mut value = blank_of::<T>();
        self.read_into(T::type_info(), &mut value).then_some(value)
    }

    /// The struct of a whole file. `inheritance_fields` are gone from its tree, but a typo of one gets its suggestion.
    pub fn read_file<T: FromReflect + Typed>(self, inheritance_fields: &'a [&'static str]) -> T {
        let info = T::type_info();
        let mut value = blank_of::<T>();
        let specs = FieldSpec::written(FieldSpec::all_of(info));
        let fields = StructReader::open(self, struct_name(info), specs, inheritance_fields);
        fields.fill(info, FieldSpec::all_of(info), &mut value);
        if self.is_orphan {
            fields.forgive_the_missing();
        }
        fields.close();
        value
    }

    /// Returns whether `target` has been given a value.
    fn read_into(self, info: &'static TypeInfo, target: &mut dyn PartialReflect) -> bool {
        let errors = self.errors();
        let is_read = self.read_form(info, target);
        if let Some(check) = self.attribute::<FieldCheck>().filter(|check| check.of == info.type_id())
            && self.errors() == errors
        {
            (check.run)(self, target);
        }
        is_read
    }

    fn read_form(self, info: &'static TypeInfo, target: &mut dyn PartialReflect) -> bool {
        let form = Form::of(info);
        let range = || FieldSpec::measure(self.spec, form).range;
        match form {
            Form::Bool => target.apply(&self.boolean()),
            Form::Whole => set_number(target, self.whole(*range().start() as u32..=*range().end() as u32).into()),
            Form::Real => set_number(target, self.number(range())),
            Form::Text if self.attribute::<FreeText>().is_some() => target.apply(&self.text()),
            Form::Text => target.apply(&self.label()),
            Form::Colour => target.apply(&self.colour()),
            Form::Pair => target.apply(&self.pair(range())),
            Form::Triple => target.apply(&self.triple(range())),
            Form::Optional(inner) => self.read_optional(inner, target),
            Form::List(item) => self.read_list(item, as_list(target)),
            Form::Map(key, value) => self.read_map([key, value], as_list(target)),
            Form::Struct => return self.read_struct(info, target),
            Form::Choice(choices) => self.read_choice(choices, target),
            Form::Variants(variants) => return self.read_variant(info, variants, target),
            Form::Custom(custom) => return (custom.read)(self, target),
            Form::Unreadable => panic!("a field of type `{}` must be `Deferred`", info.type_path()),
        }
        true
    }

    // A value is put in place blank and filled there, since reflection would copy it without its ignored fields.
    fn read_optional(self, inner: &'static TypeInfo, target: &mut dyn PartialReflect) {
        target.apply(&DynamicEnum::new("Some", DynamicTuple::from_iter([blank(inner)])));
        let value = target.reflect_mut().as_enum().ok().and_then(|option| option.field_at_mut(0));
        if !self.read_into(inner, value.expect("it was made `Some` just now")) {
            target.apply(&DynamicEnum::new("None", DynamicVariant::Unit));
        }
    }

    fn read_list(self, item: &'static TypeInfo, list: &mut dyn List) {
        let values = match self.attribute() {
            Some(Length(length)) if !self.has_length(length) => return,
            _ if self.attribute::<OneOrMany>().is_some() && self.is_one(item) => vec![self],
            _ if self.attribute::<Distinct>().is_some() => self.distinct(|value| value),
            _ => self.list(|value| value),
        };
        for value in values {
            if !value.read_into(item, push_blank(list, blank(item))) {
                list.pop();
            }
        }
    }

    /// Whether it is written as one item, in place of a list.
    fn is_one(self, item: &'static TypeInfo) -> bool {
        match Form::of(item) {
            Form::Variants(_) => self.node.is_some_and(|node| !matches!(node.value, Value::List(_))),
            _ => self.scalar::<String>().is_some(),
        }
    }

    fn read_map(self, types: [&'static TypeInfo; 2], list: &mut dyn List) {
        for (key, value) in self.entries() {
            let pair = push_blank(list, Box::new(DynamicTuple::from_iter(types.map(blank))));
            let pair = pair.reflect_mut().as_tuple().expect("a map is a list of pairs");
            let mut read = |index: usize, value: Self| {
                pair.field_mut(index).is_some_and(|target| value.read_into(types[index], target))
            };
            if [read(0, key), read(1, value)].contains(&false) {
                list.pop();
            }
        }
    }

    fn read_struct(self, info: &'static TypeInfo, target: &mut dyn PartialReflect) -> bool {
        let name = match type_attribute(info) {
            Some(VariantNames(names)) => self.variant(names),
            None => Some(self.attribute::<StructName>().map_or(struct_name(info), |name| name.0)),
        };
        let Some(name) = name else { return false };
        let fields = StructReader::open(self, name, FieldSpec::written(FieldSpec::all_of(info)), &[]);
        fields.fill(info, FieldSpec::all_of(info), target);
        fields.close()
    }

    fn read_choice(self, choices: &'static EnumInfo, target: &mut dyn PartialReflect) {
        let Some(node) = self.node else { return };
        let written = node.span.text();
        let cause = match node.value {
            Value::Name if choices.contains_variant(node.span.ident()) => {
                return target.apply(&DynamicEnum::new(node.span.ident(), DynamicVariant::Unit));
            }
            Value::Name => format!("`{written}` is not a known `{}`", self.name),
            _ => format!("`{}` must be a bare name, without quotes", self.name),
        };
        self.error_with_help(cause, suggest(written.trim_matches('"'), choices.variant_names().iter().copied()));
    }

    fn read_variant(
        self,
        info: &'static TypeInfo,
        variants: &'static EnumInfo,
        target: &mut dyn PartialReflect,
    ) -> bool {
        let spellings = Spelling::all_of(variants);
        let name = self.variant(&spellings.iter().map(|spelling| spelling.name).collect::<Vec<_>>());
        let Some(spelling) = spellings.into_iter().find(|spelling| Some(spelling.name) == name) else { return false };
        spelling.select(target);
        let specs = FieldSpec::written(spelling.fields());
        let may_be_bare = variants.has_attribute::<MayBeBare>() && !specs.iter().any(|spec| spec.is_required());
        let bracketed = Node { span: self.span(), value: Value::Tuple { name: None, items: Vec::new() } };
        let named = match specs[..] {
            [lone] if variants.has_attribute::<LoneFieldUnnamed>() => self.node.and_then(|node| with_name(node, lone)),
            _ => None,
        };
        let value = match self.node.map(|node| &node.value) {
            Some(Value::Name) if may_be_bare => self.child(&bracketed),
            _ if let Some(named) = &named => self.child(named),
            _ => self,
        };
        let also =
            variants.get_attribute::<AlsoTakes>().filter(|also| also.0 == spelling.name).map_or(&[][..], |also| also.1);
        let fields = StructReader::open(value, spelling.name, specs, also);
        fields.fill(info, spelling.fields(), target);
        fields.close()
    }

    fn apply_defaults(self, info: &'static TypeInfo, target: &mut dyn PartialReflect) {
        for spec in FieldSpec::all_of(info) {
            match spec.has::<Flatten>() {
                true => self.apply_defaults(spec.info(), spec.get_mut(target)),
                false => self.apply_default(spec, spec.get_mut(target)),
            }
        }
    }

    fn apply_default(self, spec: FieldSpec, target: &mut dyn PartialReflect) {
        let Some(default) = spec.default_value() else { return };
        if let Some(number) = number_in(default.as_partial_reflect()) {
            set_number(target, number);
        } else if let Some(text) = default.downcast_ref::<&str>() {
            let source = Source::new(String::new(), quoted(text));
            let node = Node { span: Span::new(&source, 0..source.text.len()), value: Value::Scalar };
            let mut reader = self.quietly().child(&node);
            reader.spec = Some(spec);
            reader.read_into(spec.info(), target);
        } else if default.is::<()>() {
            self.apply_defaults(spec.info(), target);
        } else {
            target.apply(default.as_partial_reflect());
        }
    }
}

impl StructReader<'_> {
    /// Reads the fields of `target`, which is of the type `info`, and then finishes it.
    fn fill(&self, info: &'static TypeInfo, specs: impl Iterator<Item = FieldSpec>, target: &mut dyn PartialReflect) {
        for spec in specs.filter(|spec| !spec.has::<NamesVariant>()) {
            match spec.has::<Flatten>() {
                true => self.fill(spec.info(), FieldSpec::all_of(spec.info()), spec.get_mut(target)),
                false => self.read_field(spec, spec.get_mut(target)),
            }
        }
        if let Some(Finish(finish)) = type_attribute(info) {
            finish(target, self);
        }
    }

    fn read_field(&self, spec: FieldSpec, target: &mut dyn PartialReflect) {
        let value = self.value_of(spec.name(), Some(spec));
        // A struct's default fills in the fields that it leaves out, and a choice's stands in for an unknown one.
        if value.node.is_none() || matches!(Form::of(spec.info()), Form::Struct | Form::Choice(_)) {
            value.apply_default(spec, target);
        }
        if value.node.is_none() {
            if !spec.is_required() {
                return;
            }
            self.required(spec.name());
        }
        if !spec.has::<Deferred>() {
            value.read_into(spec.info(), target);
        }
    }
}

/// Turns `Time(90)` into `Time(seconds: 90)`. Returns `None` if it is not written so.
fn with_name(variant: &Node, field: FieldSpec) -> Option<Node> {
    let Value::Tuple { name, items } = &variant.value else { return None };
    let [node] = &items[..] else { return None };
    let field = FieldNode {
        name: Span::new(&Source::new(String::new(), field.name().into()), 0..field.name().len()),
        node: node.clone(),
        written: node.span.range.clone(),
    };
    Some(Node { span: variant.span.clone(), value: Value::Struct { name: name.clone(), fields: vec![field] } })
}

fn as_list(target: &mut dyn PartialReflect) -> &mut dyn List {
    let ReflectMut::List(list) = target.reflect_mut() else { unreachable!("its type is a list") };
    list
}

fn push_blank(list: &mut dyn List, blank: Box<dyn PartialReflect>) -> &mut dyn PartialReflect {
    list.push(blank);
    list.get_mut(list.len() - 1).expect("it was pushed just now")
}
