"""The numbers that prose may quote, as `{{< var name >}}`, all worked out from the fixtures."""

from typing import Any

from .. import wording
from ..figures.kit.declare import Fixtures


def variables(data: Fixtures) -> dict[str, Any]:
    shown, power = data["passages.json"], data["power.json"]
    opening = shown["passages"][shown["defaults"]["textgrain"]]
    alarms = data["false_alarms.json"]
    rates = [rate for scheme in alarms["schemes"].values() for rate in scheme["rates"]]
    found = {
        "model": shown["model_title"],
        "key": shown["key"],
        "tokens": shown["tokens"],
        "odds": wording.one_in(opening["log10_p"]),
        "passages": power["passages"],
        "human_passages": f"{alarms['passages']:,}",
        "human_keys": len(alarms["keys"]),
        "false_alarms_low": f"{min(rates):.1%}",
        "false_alarms_high": f"{max(rates):.1%}",
    }
    return {name: wording.markdown(str(value)) for name, value in found.items()}
