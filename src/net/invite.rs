//! The one line that a host gives his friends.

use std::{fmt, str::FromStr};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::keys::{Fingerprint, Secret};

const SCHEME: &str = "flagfall://";

#[derive(Clone, PartialEq)]
pub(crate) struct Invite {
    /// A name or a number, and a port.
    pub address: String,
    pub(super) fingerprint: Fingerprint,
    pub(super) secret: Secret,
}

impl fmt::Display for Invite {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let keys = [&self.fingerprint.0[..], &self.secret.0].concat();
        write!(out, "{SCHEME}{}/{}", self.address, BASE64_URL_SAFE_NO_PAD.encode(keys))
    }
}

impl FromStr for Invite {
    type Err = String;

    /// It may have been pasted with words or quotes round it, or have been broken over two lines.
    fn from_str(text: &str) -> Result<Self, String> {
        const LETTERS_IN_THE_KEYS: usize = 64;
        let text: String = text.split_whitespace().collect();
        let start = text.to_ascii_lowercase().find(SCHEME);
        let rest = &text[start.ok_or(format!("that is no invite: one begins with `{SCHEME}`"))? + SCHEME.len()..];
        let cut_short = || "the invite is cut short or mistyped; paste all of it".to_owned();
        let (address, keys) = rest.split_once('/').ok_or_else(cut_short)?;
        let keys = keys.get(..LETTERS_IN_THE_KEYS).and_then(|keys| BASE64_URL_SAFE_NO_PAD.decode(keys).ok());
        let (fingerprint, secret) = keys.as_ref().and_then(|keys| keys.split_first_chunk()).ok_or_else(cut_short)?;
        let secret = Secret(secret.try_into().map_err(|_| cut_short())?);
        if !has_a_port(address) {
            return Err("the invite's address has no port".into());
        }
        Ok(Self { address: address.into(), fingerprint: Fingerprint(*fingerprint), secret })
    }
}

pub(super) fn has_a_port(address: &str) -> bool {
    address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_is_read_however_it_was_pasted_and_a_broken_one_is_explained() {
        let invite =
            Invite { address: "[::1]:7470".into(), fingerprint: Fingerprint([7; 32]), secret: Secret::random() };
        let text = invite.to_string();
        let (start, end) = text.split_at(40);
        for pasted in [format!(" {text}\r\n"), format!("Join: <{text}>, now"), format!("“{start}\n{end}”")] {
            assert!(pasted.parse::<Invite>() == Ok(invite.clone()), "{pasted}");
        }
        let fault = |text: &str| text.parse::<Invite>().err().unwrap();
        assert!(fault(&text[..text.len() - 1]).contains("cut short"));
        assert!(fault(&text.replace(":7470", "")).contains("no port"));
        assert!(fault("crossing").contains("no invite"));
    }
}
