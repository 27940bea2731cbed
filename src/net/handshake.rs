//! How two processes prove that they hold the same secret, without sending it.
//!
//! Each sends a random challenge. The dialler then sends its claim, with an HMAC-SHA-256 over both
//! challenges and the claim. Only if that is right does the listener read the claim, and answer with
//! an HMAC of its own, so a stranger gets nothing to test guesses against. Every message has a fixed length.

use std::io::{self, Read, Write};

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

/// Its last character changes with the letters that processes exchange.
const GREETING: &[u8; 16] = b"hopsearch peer 2";
/// A listener with this greeting hangs up on any other, without a word.
const FIRST_GREETING: &[u8; 16] = b"hopsearch peer 1";

type Bytes32 = [u8; 32];

/// What a dialler says that it is.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub from: u32,
    pub to: u32,
    /// A digest of the work.
    pub work: Bytes32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HandshakeResult {
    Accepted,
    WrongSecret,
    WrongWork,
    WrongRelease,
}

impl HandshakeResult {
    /// What is wrong with the other process, as the rest of a sentence.
    pub fn fault(self) -> &'static str {
        match self {
            Self::WrongSecret => "has another secret",
            Self::WrongRelease => {
                "runs another release of hopsearch; install the same version on every machine"
            }
            _ => "is running another census, with another puzzle, start or list of hosts",
        }
    }
}

impl Claim {
    pub fn digest(work: &str) -> Bytes32 {
        Sha256::digest(work).into()
    }

    fn to_bytes(self) -> Vec<u8> {
        [&self.from.to_le_bytes()[..], &self.to.to_le_bytes(), &self.work].concat()
    }
}

pub(super) fn dial(
    stream: &mut (impl Read + Write),
    secret: &[u8],
    claim: Claim,
) -> io::Result<HandshakeResult> {
    let ours = challenge()?;
    stream.write_all(&[&GREETING[..], &ours].concat())?;
    let Some(theirs) = read_challenge(stream)? else { return Ok(HandshakeResult::WrongRelease) };
    let claim = claim.to_bytes();
    let proof = signature(secret, &[b"dial", &ours, &theirs, &claim]).finalize().into_bytes();
    stream.write_all(&[&claim[..], &proof].concat())?;
    let ([verdict], proof) = (read::<1>(stream)?, read::<32>(stream)?);
    Ok(
        match signature(secret, &[b"hear", &ours, &theirs, &claim, &[verdict]]).verify_slice(&proof)
        {
            Err(_) => HandshakeResult::WrongSecret,
            Ok(()) if verdict == HandshakeResult::Accepted as u8 => HandshakeResult::Accepted,
            Ok(()) => HandshakeResult::WrongWork,
        },
    )
}

/// Whether the listener is of the first release, which [`dial`] cannot tell from a broken connection.
pub(super) fn is_first_release(stream: &mut (impl Read + Write)) -> io::Result<bool> {
    stream.write_all(&[&FIRST_GREETING[..], &challenge()?].concat())?;
    Ok(read(stream)? == *FIRST_GREETING)
}

/// The dialler's claim if it is proved and `is_expected`, and otherwise why it was turned away.
pub(super) fn answer(
    stream: &mut (impl Read + Write),
    secret: &[u8],
    is_expected: impl Fn(Claim) -> bool,
) -> io::Result<Result<Claim, HandshakeResult>> {
    let (theirs, ours) = (read_challenge(stream)?, challenge()?);
    stream.write_all(&[&GREETING[..], &ours].concat())?;
    let Some(theirs) = theirs else { return Ok(Err(HandshakeResult::WrongRelease)) };
    let (from, to, work, proof) =
        (read(stream)?, read(stream)?, read(stream)?, read::<32>(stream)?);
    let claim = Claim { from: u32::from_le_bytes(from), to: u32::from_le_bytes(to), work };
    if signature(secret, &[b"dial", &theirs, &ours, &claim.to_bytes()])
        .verify_slice(&proof)
        .is_err()
    {
        return stream
            .write_all(&[HandshakeResult::WrongSecret as u8; 33])
            .map(|()| Err(HandshakeResult::WrongSecret));
    }
    let verdict =
        [if is_expected(claim) { HandshakeResult::Accepted } else { HandshakeResult::WrongWork }
            as u8];
    let proof = signature(secret, &[b"hear", &theirs, &ours, &claim.to_bytes(), &verdict])
        .finalize()
        .into_bytes();
    stream.write_all(&[&verdict[..], &proof].concat())?;
    Ok(is_expected(claim).then_some(claim).ok_or(HandshakeResult::WrongWork))
}

fn signature(secret: &[u8], parts: &[&[u8]]) -> Hmac<Sha256> {
    let mut signature = Hmac::new_from_slice(secret).expect("HMAC takes a key of any length");
    parts.iter().for_each(|part| Mac::update(&mut signature, part));
    signature
}

fn challenge() -> io::Result<Bytes32> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes)
}

/// `None` if the other end is another release.
fn read_challenge(stream: &mut impl Read) -> io::Result<Option<Bytes32>> {
    let greeting: [u8; 16] = read(stream)?;
    if greeting[..15] != GREETING[..15] {
        return Err(io::Error::other("what answers there is not hopsearch"));
    }
    // The challenge is read either way, since to close with unread bytes resets the connection.
    let challenge = read(stream);
    if greeting == *GREETING { challenge.map(Some) } else { Ok(None) }
}

fn read<const LENGTH: usize>(stream: &mut impl Read) -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    stream.read_exact(&mut bytes).map(|()| bytes)
}
