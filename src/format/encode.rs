//! Encodes an export's text in GBK, Big5 or another older encoding. A character that the encoding
//! lacks is an error, or with `--lossy` a reported loss.

use encoding_rs::{EncoderResult, UTF_8};

use super::loss::{Loss, Losses, WriteError};
use super::style::Style;
use crate::record::GameId;

pub(super) fn append(
    mut text: &str,
    id: GameId,
    style: &Style,
    out: &mut Vec<u8>,
    losses: &mut Losses,
) -> Result<(), WriteError> {
    let encoding = style.output_encoding();
    if encoding == UTF_8 {
        out.extend_from_slice(text.as_bytes());
        return Ok(());
    }
    let mut encoder = encoding.new_encoder();
    let mut buffer = [0; 2048];
    while !text.is_empty() {
        let (result, read, written) =
            encoder.encode_from_utf8_without_replacement(text, &mut buffer, false);
        out.extend_from_slice(&buffer[..written]);
        text = &text[read..];
        if let EncoderResult::Unmappable(character) = result {
            if !style.lossy {
                return Err(WriteError::Unencodable { id, character, encoding: encoding.name() });
            }
            losses.note(id, Loss::Character { character, encoding: encoding.name() });
            out.push(b'?');
        }
    }
    Ok(())
}
