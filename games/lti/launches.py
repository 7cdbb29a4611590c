"""The two halves of a launch: asking a platform who has come, and checking its answer.

Nothing is stored until a platform has signed something, so a flood of logins costs no rows. The
state is signed instead, and its nonce is the digest of a secret that only the browser holds.
"""

from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.core import signing

from games.engine.refusals import Refusal
from games.engine.rosters.names import split_name, tidy
from games.lti import connection, people, registration
from games.lti.models import ID_LENGTH, Deployment, Launch, Platform

STATE_LIFE = timedelta(minutes=10)
LAUNCH_LIFE = timedelta(hours=1)
"""How long a launch's own pages stay open, and its nonce is kept."""
CLOCK_SKEW = timedelta(minutes=1)
LONGEST_TOKEN = 100_000
LONGEST_HINT = 8000

AGAIN = "Go back to your learning system, and open the link again."
REPORT = "Show this page to your instructor, or to whoever runs your learning system."

_LTI = "https://purl.imsglobal.org/spec/lti/claim/"
_DEEP_LINK = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_SALT = "lti state"


class BadLaunch(Refusal):
    def __init__(self, reason: str, advice: str = AGAIN, status: int = 400) -> None:
        super().__init__(reason)
        self.advice, self.status = advice, status


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()[:32]


def platform_for(login: Mapping[str, Any]) -> Platform:
    if any(len(value) > LONGEST_HINT or "\0" in value for value in login.values()):
        raise BadLaunch("The learning system's request is too long, or is not text.", REPORT)
    if not (login.get("iss") and login.get("login_hint")):
        raise BadLaunch("This address works only from a link in your learning system.")
    known = Platform.objects.filter(issuer=login["iss"])
    if client_id := login.get("client_id"):
        known = known.filter(client_id=client_id)
    elif known.count() > 1:
        known = known.filter(deployments__identifier=login.get("lti_deployment_id", ""))
    if len(found := known[:2]) != 1:
        who = f"issuer “{login['iss'][:200]}”, client ID “{(client_id or 'none')[:200]}”"
        raise BadLaunch(f"This learning system is not registered here ({who}).", REPORT)
    return found[0]


def question(platform: Platform, login: Mapping[str, Any], nonce: str, launch_url: str) -> str:
    """The address of OpenID Connect's authentication request."""
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": signing.dumps([platform.pk, nonce, login.get("frame", "")[:32]], salt=_SALT),
        "nonce": nonce,
        **{hint: login[hint] for hint in ("login_hint", "lti_message_hint") if hint in login},
    }
    address = urlsplit(platform.auth_url)
    return address._replace(query=f"{address.query}&{urlencode(query)}".lstrip("&")).geturl()


def read(posted: Mapping[str, Any]) -> Launch:
    """The launch that a platform's answer proves, unsaved."""
    if error := posted.get("error"):
        said = text_in(f"{error}. {posted.get('error_description', '')}", 300)
        raise BadLaunch(f"Your learning system did not sign you in. It said: {said}")
    try:
        state = signing.loads(posted.get("state", ""), salt=_SALT, max_age=STATE_LIFE)
    except signing.SignatureExpired:
        raise BadLaunch("This launch is too old.") from None
    except signing.BadSignature:
        raise BadLaunch("This launch did not begin at this site.") from None
    platform_id, nonce, frame = state
    platform = Platform.objects.filter(pk=platform_id).first()
    if platform is None:
        raise BadLaunch("This learning system is no longer registered here.", REPORT)
    claims = _verified(platform, posted.get("id_token", ""))
    if claims["nonce"] != nonce:
        raise BadLaunch("This launch answers a different request.")
    return Launch(
        nonce=nonce,
        frame=frame,
        deployment=_deployment(platform, claims),
        deep_link=_deep_link(claims),
        visitor=_visitor(claims),
        custom=_plain(_part(claims, f"{_LTI}custom")),
    )


def _verified(platform: Platform, token: str) -> dict[str, Any]:
    # pylti1p3's check takes the first audience for the only one, and needs no expiry.
    import jwt

    forged = BadLaunch("This launch does not bear your learning system's signature.", status=403)
    elsewhere = BadLaunch("This launch was meant for another tool.", REPORT, 403)
    if len(token) > LONGEST_TOKEN:
        raise BadLaunch("This launch is too long to read.", REPORT)
    try:
        kid = jwt.get_unverified_header(token).get("kid")
        keys = connection.platform_keys(platform, kid)["keys"]
        keys = [key for key in keys if key.get("kty") == "RSA" and kid in (None, key.get("kid"))]
        if len(keys) != 1:
            raise forged
        claims: dict[str, Any] = jwt.decode(
            token,
            jwt.PyJWK(keys[0], "RS256").key,
            algorithms=["RS256", "RS384", "RS512"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=CLOCK_SKEW,
            options={"require": ["exp", "iat", "nonce"]},
        )
    except connection.PlatformFailure as failure:
        reason = f"Moothall could not get your learning system's keys. {failure.message}"
        raise BadLaunch(reason, f"Wait a minute. {AGAIN}", 424) from None
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        raise BadLaunch("This launch is too old, or a server's clock is wrong.") from None
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError):
        raise elsewhere from None
    except jwt.MissingRequiredClaimError as missing:
        raise BadLaunch(f"This launch has no “{missing.claim}”.", REPORT) from None
    except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError):
        raise forged from None
    alone = claims["aud"] in (platform.client_id, [platform.client_id])
    if claims.get("azp", platform.client_id if alone else None) != platform.client_id:
        raise elsewhere
    return claims


def _deployment(platform: Platform, claims: dict[str, Any]) -> Deployment:
    identifier = _identifier(claims.get(f"{_LTI}deployment_id"))
    if deployment := registration.deployment_of(platform, identifier):
        return deployment
    raise BadLaunch(
        f"This launch is from the deployment “{identifier}”, which is not registered here.",
        f"{REPORT} Whoever runs this site can add the deployment.",
        403,
    )


def _deep_link(claims: dict[str, Any]) -> dict[str, Any] | None:
    if claims.get(f"{_LTI}version") == "1.3.0" and isinstance(claims.get(f"{_LTI}roles"), list):
        match claims.get(f"{_LTI}message_type"):
            case "LtiResourceLinkRequest" if _part(claims, f"{_LTI}resource_link").get("id"):
                return None
            case "LtiDeepLinkingRequest" if settings := _part(claims, _DEEP_LINK):
                return _plain(settings)
    raise BadLaunch("This launch is incomplete, or of a kind that Moothall does not take.", REPORT)


def _visitor(claims: dict[str, Any]) -> dict[str, Any]:
    """The fields of a `Context` and a `Member`. Whatever the platform left out is left out."""
    context, grades = _part(claims, f"{_LTI}context"), _part(claims, _GRADES)
    if not (subject := _identifier(claims.get("sub"))):
        raise BadLaunch("Your learning system did not say who you are.", f"Sign in there. {AGAIN}")
    if not (identifier := _identifier(context.get("id"))):
        raise BadLaunch("This link is not in a course.", "Open Moothall from inside your course.")
    first, last = text_in(claims.get("given_name")), text_in(claims.get("family_name"))
    if not (first or last):
        first, last = split_name(text_in(claims.get("name")))
    sourced_id = text_in(_part(claims, f"{_LTI}lis").get("person_sourcedid"))
    about_context: dict[str, Any] = {
        "title": text_in(context.get("title") or context.get("label"), 200),
        "members_url": text_in(_part(claims, _ROSTER).get("context_memberships_url"), 2000),
        "line_items_url": text_in(grades.get("lineitems"), 2000),
        "scopes": _plain(grades).get("scope") if isinstance(grades.get("scope"), list) else [],
    }
    about_member = {
        "role": people.role_of(claims[f"{_LTI}roles"]),
        "first_name": first,
        "last_name": last,
        # A platform with no value for a variable sends the variable's name.
        "sourced_id": "" if sourced_id.startswith("$") else sourced_id,
        "email": text_in(claims.get("email"), 254),
    }
    return {
        "identifier": identifier,
        "subject": subject,
        "context": {name: value for name, value in about_context.items() if value},
        "member": {name: value for name, value in about_member.items() if value},
    }


def _part(claims: dict[str, Any], name: str) -> dict[str, Any]:
    return part if isinstance(part := claims.get(name), dict) else {}


def _plain(part: dict[str, Any]) -> dict[str, Any]:
    """Only the texts, flags and lists of texts, which every database can store."""

    def fits(value: object) -> bool:
        return isinstance(value, bool) or (isinstance(value, str) and _storable(value))

    return {
        name: value
        for name, value in part.items()
        if fits(name) and (all(map(fits, value)) if isinstance(value, list) else fits(value))
    }


def _storable(text: str) -> bool:
    return "\0" not in text and text.encode(errors="replace").decode() == text


def text_in(value: object, longest: int = 100) -> str:
    """Whatever a platform gave for a name or the like, as a line that can be stored."""
    return tidy(str(value)[: 4 * longest])[:longest].strip() if type(value) in (str, int) else ""


def _identifier(value: object) -> str:
    """Never tidied or cut, since two might then be one."""
    text = str(value) if isinstance(value, str | int) else ""
    return text if len(text) <= ID_LENGTH and _storable(text) else ""
