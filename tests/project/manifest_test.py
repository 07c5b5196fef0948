"""The manifest: its YAML, its keys, and which value a variable gets."""

from typing import Any

from project.rendering import HEADER, RenderTest, read_yaml

DEFAULTS = HEADER + "templating:\n  defaults:\n"
TWO_TARGETS = HEADER + """\
targets:
  dev: {project_name: a.b.c, templating_config: dev}
  Prod: {project_name: a.b.d, templating_config: PROD, project_owner: r, account_identifier: o-a}
templating:
  defaults: {size: S, users: [a, b], limits: {low: 1, high: 2}}
  configurations:
    DEV:
    prod: {size: L, users: [c], limits: {high: 9}}
"""


class ManifestTest(RenderTest):
    def test_values_are_typed_as_pyyaml_does(self) -> None:
        values = """yes No ON off TRUE tRue y n ~ null NULL nil 0 -0 +12 1_000 017 089 0o17 0x1F
            0b101 1:30 -1:02:03 1:75 1.5 1. .5 -.5 1e3 1.0e3 1.0e+3 1_0.5 1:30.5 .inf -.INF .nan
            1.2.3 X-SMALL _DEV '1' "true" '' "\\u00e9\\n" 123456789012345678901234567890""".split()
        values += ["", "!!str 1", "!!float 1", "!!int '1'", "a # b", "[1, {2: no}, 'null']"]
        values += ["|\n      a\n      b\n", ">-\n      a\n      b\n"]
        values += ["[&a {x: 1, y: 2}, &b {y: 3, z: 4}, {w: 0, <<: [*a, *b], x: 5}, {<<: *b}]"]
        for value in values:
            manifest = f"{DEFAULTS}    v: {value}\n"
            with self.subTest(value):
                expected = read_yaml(manifest)["templating"]["defaults"]["v"]
                self.assertEqual(self.text("{{ [v] }}", manifest), repr([expected]))

    def test_dates_stay_as_written(self) -> None:
        self.assertEqual(self.text("{{ v }}", DEFAULTS + "    v: 2024-01-31"), "2024-01-31")

    def test_mistakes_name_their_line(self) -> None:
        bomb = "".join(f"    a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(20))
        for manifest, message in [
            ("", " the manifest lacks manifest_version"),
            ("- a", "1: the manifest must be a map"),
            ("\nmanifest_version: 1\ninclude_definitions: [a]", "2: manifest_version 1 is not"),
            ("manifest_version: 2\ntype: app", "2: type must be DCM_PROJECT"),
            (HEADER + "target: {}", "3: .* unknown key 'target'; did you mean targets"),
            (HEADER + "type: x", "3: the key 'type' already appears at line 2"),
            (HEADER + "targets: [a]", "3: targets must be a map"),
            (HEADER + "targets:\n  a:\n\n  b:", "4: the target 'a' lacks project_name"),
            (HEADER + "targets:\n  a:\n    project_name: [x]", "5: project_name must be a single"),
            (HEADER + "targets:\n  a: {project_name: x}\n  A: {}", "5: the target 'A' appears twi"),
            (TWO_TARGETS.replace("config: dev", "config: qa"), "4: .* 'QA'; .* has DEV, PROD"),
            (TWO_TARGETS + "    Prod: {}", "11: the configuration 'Prod' appears twice"),
            (TWO_TARGETS + "default_target: qa", "11: there is no target 'QA'"),
            (DEFAULTS + "    wh-size: 1", "5: 'wh-size' cannot name a variable"),
            (DEFAULTS + "    _snow: 1", "5: the name '_snow' is reserved"),
            (DEFAULTS + "    a: {{ b }}", "5: .* put quotes around"),
            (DEFAULTS + "    a: b: c", "5: this is not valid YAML"),
            (DEFAULTS + "    a: !env b", "5: 'b' cannot be read with the tag !env"),
            (DEFAULTS + "    a: &a [*a]", "5: this alias refers to what contains it"),
            (DEFAULTS + "    a0: &a0 x\n" + bomb, "11: .* more than 500000 values"),
            (DEFAULTS + "    a: " + "[" * 5000 + "]" * 5000, "5: .* more than 50 levels"),
            (HEADER + "---\na: 1", "4: a second YAML document"),
            (",", "1: this is not valid YAML"),
            (HEADER + "templating:\n  env_vars:\n    - A: 1", "5: .* without values"),
            (HEADER + "templating:\n  env_vars: [A]\n  env_secrets: [A]", "5: 'A' is declared"),
        ]:
            with self.subTest(manifest[:200]):
                self.assertRegex(self.error("", manifest), "^manifest.yml:" + message)

    def test_precedence(self) -> None:
        def values(**options: Any) -> Any:
            return self.text("{{ size }} {{ users }} {{ limits }}", TWO_TARGETS, **options)

        self.assertEqual(values(target="DEV"), "S ['a', 'b'] {'low': 1, 'high': 2}")
        self.assertEqual(values(target="prod"), "L ['c'] {'high': 9}")
        self.assertEqual(
            values(configuration="Prod", variables={"SIZE": 3, "users": ["d"]}),
            "3 ['d'] {'high': 9}",
        )

    def test_choices_that_cannot_be_made(self) -> None:
        cases: list[tuple[dict[str, Any], str]] = [
            ({}, "no target is chosen, and there is no default_target; the manifest has DEV, PROD"),
            ({"target": "qa"}, "there is no target 'qa'"),
            ({"configuration": ""}, "no configuration is chosen"),
            ({"configuration": "qa"}, "there is no configuration 'qa'"),
            ({"target": "dev", "variables": {"limits": 1}}, "'limits' is a dictionary"),
        ]
        for options, message in cases:
            self.assertIn(message, self.error("", TWO_TARGETS, **options))

    def test_default_target(self) -> None:
        self.assertEqual(self.text("{{ size }}", TWO_TARGETS + "default_target: prod"), "L")
        lone = "\n".join(line for line in TWO_TARGETS.split("\n") if "a.b.c" not in line)
        self.assertEqual(self.text("{{ size }}", lone), "L")

    def test_environment(self) -> None:
        manifest = HEADER + "templating:\n  env_vars:\n  - A:\n  - B:\n  env_secrets:\n  - KEY:"
        given = {"manifest": manifest, "environment": {"A": "1", "KEY": "it's\\", "HOME": "/"}}
        template = "{{ _snow.env_var('A') }} {{ _snow.env_secret('KEY') }}"
        self.assertEqual(self.text(template, **given), "1 'it''s\\\\'")
        for name, message in [("B", "is not set"), ("HOME", "is not among"), ("KEY", "not among")]:
            self.assertIn(message, self.error("{{ _snow.env_var('%s') }}" % name, **given))
