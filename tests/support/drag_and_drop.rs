//! Dropping a file on the game's window.

use x11rb::{
    connection::Connection,
    protocol::{Event, xproto::*},
    wrapper::ConnectionExt as _,
};

use super::desktop::Desktop;

impl Desktop {
    /// Drags a file on to the window, by the protocol that file managers use.
    pub fn drop_file(&self, path: &std::path::Path) {
        let (server, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = server.setup().roots[screen].root;
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let is_aware = |window: &u32| {
            server
                .get_property(false, *window, atom("XdndAware"), AtomEnum::ANY, 0, 1)
                .unwrap()
                .reply()
                .unwrap()
                .value_len
                > 0
        };
        let game = server.query_tree(root).unwrap().reply().unwrap().children.into_iter().find(is_aware).unwrap();
        let source = server.generate_id().unwrap();
        server.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
        server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        let tell = |name: &str, data: [u32; 5]| {
            server
                .send_event(false, game, EventMask::NO_EVENT, ClientMessageEvent::new(32, game, atom(name), data))
                .unwrap()
                .check()
                .unwrap();
        };
        tell("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
        tell("XdndPosition", [source, 0, 100 << 16 | 100, 0, atom("XdndActionCopy")]);
        loop {
            match server.wait_for_event().unwrap() {
                Event::SelectionRequest(asked) => {
                    let list = format!("file://{}\r\n", path.display());
                    server
                        .change_property8(
                            PropMode::REPLACE,
                            asked.requestor,
                            asked.property,
                            asked.target,
                            list.as_bytes(),
                        )
                        .unwrap();
                    let SelectionRequestEvent { time, requestor, selection, target, property, .. } = asked;
                    let answer = SelectionNotifyEvent {
                        response_type: SELECTION_NOTIFY_EVENT,
                        sequence: 0,
                        time,
                        requestor,
                        selection,
                        target,
                        property,
                    };
                    server.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
                    tell("XdndDrop", [source, 0, 0, 0, 0]);
                }
                Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return,
                _ => {}
            }
        }
    }
}
