"""Xiaomi MiMo's speech service."""

import base64
import email.utils
import ssl
import time
from contextlib import suppress

import httpx2
import msgspec

from puzzlehand.speech.request import Speech, SpeechError
from puzzlehand.speech.streams import strip_ansi

_BACKOFF_SECONDS = (0.5, 1.0, 2.0)
_MAX_REDIRECTS = 3
_QUOTED_CHARACTERS = 1200
_STATUSES = {
    400: ("rejected the request's format", "Check --model, --voice and --audio-format."),
    401: ("rejected the API key", "Check the key; a Token Plan key needs its own --base-url."),
    402: ("says that the account's balance is used up", "Top it up, or use --engine system."),
    403: ("denies this region, or has blocked the key", "Use --engine system."),
    404: ("has no such address or model", "Check --base-url and --model."),
    421: ("refused the text in its content filter", "Reword it, or use --engine system."),
    429: ("says that the rate limit or quota is reached", "Try later, or use --engine system."),
}
_SERVER_FAULT = ("failed or is overloaded", "Try later, or use --engine system.")
_OTHER_STATUS = ("did not accept the request", "Check --base-url, or try a shorter text.")


def synthesize(speech: Speech) -> bytes:
    headers = {"Content-Type": "application/json", "api-key": speech.api_key()}
    try:
        with httpx2.Client(
            headers=headers, timeout=speech.timeout, verify=_trust(speech)
        ) as client:
            response = _post_with_retries(client, speech)
    except httpx2.TimeoutException:
        raise SpeechError(
            f"MiMo did not answer within {speech.timeout:g} s. Try again, or raise --timeout."
        ) from None
    except (httpx2.HTTPError, httpx2.InvalidURL, ImportError, OSError, ValueError) as error:
        # The last three come from an odd host name, or from proxy and certificate variables.
        cause = _quote(speech, f"{speech.base_url}: {error}").rstrip(".")
        raise SpeechError(
            f"Cannot reach MiMo at {cause}. Check the network and --base-url."
        ) from None
    if not response.is_success:
        unlisted = _SERVER_FAULT if response.is_server_error else _OTHER_STATUS
        cause, fix = _STATUSES.get(response.status_code, unlisted)
        body = _quote(speech, response.text)
        raise SpeechError(f"MiMo {cause} (HTTP {response.status_code}). {fix}\n{body}".rstrip())
    return _audio_of(response, speech)


def _request_body(speech: Speech) -> bytes:
    style = [{"role": "user", "content": speech.style}] if speech.style else []
    voice = {"voice": speech.voice} if speech.voice else {}
    return msgspec.json.encode(
        {
            "model": speech.model,
            "messages": [*style, {"role": "assistant", "content": speech.text}],
            "audio": {"format": speech.audio_format, **voice},
        }
    )


def _trust(speech: Speech) -> ssl.SSLContext | bool:
    try:
        return ssl.create_default_context(cafile=speech.ca_file) if speech.ca_file else True
    except OSError as error:
        raise SpeechError(
            f"Cannot read certificates from {speech.ca_file}: {error.strerror}. Check --ca-file."
        ) from None


def _post_with_retries(client: httpx2.Client, speech: Speech) -> httpx2.Response:
    for backoff in _BACKOFF_SECONDS:
        response = _post(client, speech)
        if response.status_code != 429 and not response.is_server_error:
            return response
        pause = _retry_after(response.headers.get("Retry-After", ""), backoff)
        if pause > speech.timeout:
            return response
        time.sleep(pause)
    return _post(client, speech)


def _retry_after(header: str, default: float) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError, OverflowError):
        return max(0.0, email.utils.parsedate_to_datetime(header).timestamp() - time.time())
    return default


def _post(client: httpx2.Client, speech: Speech) -> httpx2.Response:
    # Redirects are followed here: the library would carry the api-key header to any host.
    url = httpx2.URL(f"{speech.base_url.rstrip('/')}/chat/completions")
    for _ in range(_MAX_REDIRECTS + 1):
        response = client.post(url, content=_request_body(speech))
        if not response.has_redirect_location:
            return response
        target = url.join(response.headers["Location"])
        if (target.scheme, target.netloc) != (url.scheme, url.netloc):
            raise SpeechError(
                f"MiMo redirected to another host, {_quote(speech, str(target))}, and the key "
                "was not sent on. If you trust that host, give it as --base-url."
            )
        url = target
    raise SpeechError("MiMo keeps redirecting. Check --base-url.")


def _audio_of(response: httpx2.Response, speech: Speech) -> bytes:
    try:
        encoded = response.json()["choices"][0]["message"]["audio"]["data"]
    except (ValueError, LookupError, TypeError):
        encoded = None
    if not isinstance(encoded, str) or not encoded.strip():
        raise SpeechError(
            "MiMo's reply has no audio. Check that --model is a speech model.\n"
            + _quote(speech, response.text)
        )
    try:
        return base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        raise SpeechError("The audio in MiMo's reply is not valid base64. Try again.") from None


def _quote(speech: Speech, text: str) -> str:
    """Text from the network, on one line. The key goes before the cut could split it."""
    return " ".join(speech.without_key(strip_ansi(text)).split())[:_QUOTED_CHARACTERS]
