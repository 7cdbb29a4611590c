"""What Moothall tells a platform about itself."""

from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse

NAME = "Moothall"
SECTIONS_PARAMETER = "section_names"
CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
GRADE_SCOPES = (
    "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem",
    "https://purl.imsglobal.org/spec/lti-ags/scope/score",
)
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
SCOPES = (*GRADE_SCOPES, ROSTER_SCOPE)
CLAIMS = ("iss", "sub", "name", "given_name", "family_name", "email")
_CANVAS = "https://canvas.instructure.com/lti/"


def site() -> str:
    """Our address, for a command, which has no request to learn it from."""
    return settings.PUBLIC_URL or f"http://localhost:{settings.PORT}"


def description(site: str, family: str) -> dict[str, Any]:
    """The body of a dynamic registration, for a platform of that `product_family_code`."""
    launch = site + reverse("lti:launch")
    opening: dict[str, Any] = {"type": "LtiResourceLinkRequest"}
    placing: dict[str, Any] = {"type": "LtiDeepLinkingRequest"}
    extensions: dict[str, Any] = {}
    if family == "canvas":
        opening["placements"] = [f"{_CANVAS}course_navigation"]
        # Or every course in the school would get the link.
        opening[f"{_CANVAS}course_navigation/default_enabled"] = False
        opening[f"{_CANVAS}visibility"] = "members"
        opening[f"{_CANVAS}display_type"] = "new_window"
        placing["placements"] = [f"{_CANVAS}link_selection", f"{_CANVAS}assignment_selection"]
        # Any other level withholds students' IDs or their e-mail addresses.
        extensions[f"{_CANVAS}privacy_level"] = "public"
        extensions["custom_parameters"] = {SECTIONS_PARAMETER: "$com.instructure.User.sectionNames"}
    elif family != "blackboardlearn":  # It names no placements.
        placing["placements"] = ["ContentArea"]
    common = {"target_link_uri": launch, "label": NAME}
    return {
        "application_type": "web",
        "client_name": NAME,
        "logo_uri": site + static("games/icon.svg"),
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": site + reverse("lti:login"),
        "redirect_uris": [launch],
        "jwks_uri": site + reverse("lti:keys"),
        "scope": " ".join(SCOPES),
        CONFIGURATION: {
            "domain": site.partition("://")[2],
            "description": "Games of logic and law",
            "target_link_uri": launch,
            "claims": list(CLAIMS),
            "messages": [opening | common, placing | common],
            **extensions,
        },
    }
