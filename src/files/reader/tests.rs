//! The reader and the writer, on types that the game does not have.

use bevy::{math::Vec2, reflect::Reflect};

use crate::files::{
    DiagnosticSink, Example, Length, MayBeBare, NamesVariant, SECONDS, Source, StructReader, ValueReader, ValueWriter,
    WrittenAs, by_default, finish, metres, parse_tree,
};

#[derive(Reflect, Debug, PartialEq)]
#[reflect(@finish(measure_shelf))]
struct Shelf {
    name: String,
    #[reflect(@by_default(1.5), @metres(0.1..=3.0))]
    width: f32,
    #[reflect(@WrittenAs("books"), @Length(0..=3))]
    contents: Vec<Book>,
    #[reflect(@Example("{\"oak\": 2}"), @1..=9)]
    planks: Vec<(String, u32)>,
    #[reflect(@by_default("#102030"))]
    paint: [u8; 3],
    moves: Vec<Handling>,
    #[reflect(ignore)]
    pages: u32,
}

#[derive(Reflect, Debug, PartialEq)]
struct Book {
    #[reflect(@1..=1000)]
    pages: u32,
    #[reflect(@by_default(Binding::Cloth))]
    binding: Binding,
    lent: bool,
    #[reflect(@SECONDS)]
    read_in: Option<f64>,
}

#[derive(Reflect, Debug, PartialEq)]
enum Binding {
    Paper,
    Cloth,
}

#[derive(Reflect, Debug, PartialEq)]
#[reflect(@MayBeBare)]
enum Handling {
    Dust,
    Push {
        to: Vec2,
        gently: bool,
    },
    Rebind {
        #[reflect(@NamesVariant)]
        binding: Binding,
        times: Option<u32>,
    },
}

fn measure_shelf(shelf: &mut Shelf, _: &StructReader) {
    shelf.pages = shelf.contents.iter().map(|book| book.pages).sum();
}

fn read(text: &str) -> (Shelf, Vec<String>) {
    let sink = DiagnosticSink::default();
    let node = parse_tree(&Source::new("f".into(), text.into()), &sink);
    let shelf = ValueReader::new(node.as_ref(), "Shelf").reporting_to(&sink).read_file(&[]);
    (shelf, sink.finish(&[]).briefly().collect())
}

const FULL: &str = r#"Shelf(name: " A ", width: 0.3, books: [(pages: 10, lent: true), Book(pages: 5, binding: Paper, read_in: 2.5)],
    planks: {"pine": 1, "oak": 2}, moves: [Dust, Push(to: (1, -2.5)), Paper, Cloth(times: 2)])"#;

#[test]
fn attributes_give_names_defaults_and_derived_parts() {
    let expected = Shelf {
        name: "A".into(),
        width: 0.3,
        contents: vec![
            Book { pages: 10, binding: Binding::Cloth, lent: true, read_in: None },
            Book { pages: 5, binding: Binding::Paper, lent: false, read_in: Some(2.5) },
        ],
        planks: vec![("pine".into(), 1), ("oak".into(), 2)],
        paint: [0x10, 0x20, 0x30],
        moves: vec![
            Handling::Dust,
            Handling::Push { to: Vec2::new(1.0, -2.5), gently: false },
            Handling::Rebind { binding: Binding::Paper, times: None },
            Handling::Rebind { binding: Binding::Cloth, times: Some(2) },
        ],
        pages: 15,
    };
    assert_eq!(read(FULL), (expected, Vec::new()));
    assert_eq!(read(r#"(name: "A")"#).0.width, 1.5);
}

#[test]
fn every_fault_is_found_in_one_pass() {
    let text = "(nme: \"A\",\nwidth: 9,\nbooks: [(binding: Clth)],\nplanks: [],\nmoves: [Push, Dst])";
    assert_eq!(
        read(text).1,
        [
            "f:1:2: `Shelf` has no field `nme`; did you mean `name`?",
            "f:2:8: `width` must be a number from 0.1 to 3",
            "f:3:9: this `Book` needs `pages`",
            "f:3:19: `Clth` is not a known `binding`; did you mean `Cloth`?",
            "f:4:9: `planks` must be a map in curly brackets, such as `{\"oak\": 2}`",
            "f:5:9: expected `Push(..)` with named fields",
            "f:5:15: `Dst` has no place in `moves`; did you mean `Dust`?",
        ]
    );
}

#[test]
fn what_is_written_is_read_back() {
    let (shelf, _) = read(FULL);
    let text = ValueWriter::PLAIN.write(&shelf).unwrap().to_file();
    assert_eq!(read(&text), (shelf, Vec::new()), "{text}");
}
