//! The handshake by which two processes prove that they hold the same secret, without sending it.
//!
//! The *dialler* is the process that opened the connection, and the *listener* is the one that
//! accepted it. The proofs are HMAC-SHA-256 signatures, which only a holder of the secret can
//! compute.
//!
//! - First, each side sends a greeting and a *challenge*, which is a string of random bytes.
//! - The dialler then sends its [`Claim`], which says which process it is and what work it expects, with a
//!   signature over both challenges and the claim.
//! - The listener checks that signature. Only if it is right does the listener consider the claim, and reply
//!   with a signature of its own. A dialler without the secret thus gets nothing against which it could test
//!   guesses.
//!
//! Every message has a fixed length.

use std::io::{self, Read, Write};

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

/// The first bytes that each side sends. The last character is the protocol version, which must
/// change whenever the messages between processes change.
const GREETING: &[u8; 16] = b"hopsearch peer 2";
/// The greeting of protocol version 1. A listener of that version closes the connection without
/// replying if it receives any other greeting.
const FIRST_GREETING: &[u8; 16] = b"hopsearch peer 1";

type Bytes32 = [u8; 32];

/// What a dialler says about itself: its process number, the number of the process that it wants to
/// reach, and the work that it is doing.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub from: u32,
    pub to: u32,
    /// A hash of the description of the work, which must be the same in all processes.
    pub work: Bytes32,
}

/// How a handshake ended. The listener sends the variant's number, so the order must not change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HandshakeResult {
    Accepted,
    WrongSecret,
    WrongWork,
    WrongRelease,
}

impl HandshakeResult {
    /// Says what is wrong with the other process, in words that follow its name in a sentence.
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

/// Performs the dialler's side of the handshake.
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

/// Tests, on a new connection, whether the listener speaks protocol version 1. To [`dial`], such a
/// listener looks the same as a broken connection.
pub(super) fn is_first_release(stream: &mut (impl Read + Write)) -> io::Result<bool> {
    stream.write_all(&[&FIRST_GREETING[..], &challenge()?].concat())?;
    Ok(read(stream)? == *FIRST_GREETING)
}

/// Performs the listener's side of the handshake. Returns the dialler's claim if the claim is
/// correctly signed and `is_expected`, and otherwise the reason for rejecting it.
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

/// Reads the other side's greeting and challenge. Returns `None` if the other side speaks another
/// protocol version.
fn read_challenge(stream: &mut impl Read) -> io::Result<Option<Bytes32>> {
    let greeting: [u8; 16] = read(stream)?;
    if greeting[..15] != GREETING[..15] {
        return Err(io::Error::other("what answers there is not hopsearch"));
    }
    // Read the challenge even from another version. Closing a socket that has unread bytes would
    // reset the connection.
    let challenge = read(stream);
    if greeting == *GREETING { challenge.map(Some) } else { Ok(None) }
}

fn read<const LENGTH: usize>(stream: &mut impl Read) -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    stream.read_exact(&mut bytes).map(|()| bytes)
}
