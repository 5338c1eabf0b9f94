//! Where a room is, and the links that lead there.

use serde::{Deserialize, Serialize};

use crate::platform::{CODE_LETTERS, is_code, own_address};

/// No two of these look alike. Twelve make 60 bits.
const LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// The port of a relay that a player hosts from the menu.
const OWN_PORT: u16 = 7464;

/// What a site, an export or the command line says about playing online.
#[derive(Clone, Default)]
pub struct Venue {
    /// The relay on which a bare code is looked for.
    pub relay: Option<String>,
    /// The address of the page that the game is in, to which a room is added to make a link.
    pub page: Option<String>,
}

/// Letters from the system's own source of chance, which nobody can guess.
pub(super) fn secret() -> Result<String, String> {
    let mut bytes = [0; CODE_LETTERS];
    getrandom::fill(&mut bytes).map_err(|error| format!("This system gives no random numbers: {error}."))?;
    Ok(bytes.iter().map(|byte| char::from(LETTERS[usize::from(*byte) % LETTERS.len()])).collect())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Invitation {
    pub relay: String,
    pub code: String,
    /// The port to listen on, if this player is to be the relay.
    pub own_port: Option<u16>,
}

impl Venue {
    /// A relay's address in its usual form, or why it is none. What passes is shown to the player as it is used.
    pub fn check_relay(address: &str) -> Result<String, String> {
        let address = address.trim().trim_end_matches('/');
        let is_plain = |letter: u8| letter.is_ascii_alphanumeric() || b".-_:/[]".contains(&letter);
        match address.split_once("://") {
            Some(("ws" | "wss", rest)) if (1..=120).contains(&rest.len()) && rest.bytes().all(is_plain) => {
                Ok(address.to_owned())
            }
            _ => Err("A relay's address looks like wss://example.org or ws://192.168.1.5:7464.".to_owned()),
        }
    }
}

impl Invitation {
    /// A new room on a relay, or else on this machine.
    pub fn fresh(relay: Option<&str>) -> Result<Self, String> {
        let own_port = relay.is_none().then_some(OWN_PORT);
        let relay = relay.map_or_else(|| Ok(format!("ws://{}:{OWN_PORT}", own_address())), Venue::check_relay)?;
        Ok(Self { relay, code: secret()?, own_port })
    }

    /// Reads a code, `RELAY/CODE`, or a page's link that ends in `join=` and one of those.
    pub fn read(text: &str, venue: &Venue) -> Result<Self, String> {
        let text = text.rsplit("join=").next().unwrap_or(text).trim();
        let (relay, code) =
            text.rsplit_once('/').map_or((venue.relay.as_deref(), text), |(relay, code)| (Some(relay), code));
        let code = code.replace([' ', '-'], "").to_ascii_uppercase();
        if !is_code(&code) {
            return Err("A room's code is 12 letters and digits. Ask your friend for the code or the link.".to_owned());
        }
        let relay = relay.ok_or("A code alone does not say where the room is. Ask your friend for the whole link.")?;
        Ok(Self { relay: Venue::check_relay(relay)?, code, own_port: None })
    }

    pub fn link(&self, venue: &Venue) -> String {
        let page = venue.page.as_ref().map(|page| format!("{page}&join=")).unwrap_or_default();
        format!("{page}{}/{}", self.relay, self.code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_and_a_typed_code_lead_to_the_same_room() {
        let venue =
            Venue { relay: Some("wss://example.org/play".into()), page: Some("https://example.org/?game=a".into()) };
        let room = Invitation::fresh(venue.relay.as_deref()).unwrap();
        let typed = format!(" {}-{} ", &room.code[..6], room.code[6..].to_lowercase());
        assert_eq!(Invitation::read(&typed, &venue).unwrap(), room);
        assert_eq!(Invitation::read(&room.link(&venue), &Venue::default()).unwrap(), room);
        assert!(Invitation::read(&typed, &Venue::default()).unwrap_err().contains("whole link"));
    }

    #[test]
    fn an_address_that_could_mislead_is_refused() {
        for address in
            ["http://example.org", "ws://good.org@bad.org", "ws://a b", "ws://", "ws://a?b", "ws://a\u{202e}b"]
        {
            assert!(Venue::check_relay(address).is_err(), "{address}");
        }
    }
}
