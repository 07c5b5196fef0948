"""Templates: the same text as Jinja2 gives, errors with their place, and limits."""

import os
import random
from pathlib import Path

from project.generator import random_template
from project.rendering import MAIN, RenderTest, render_with_jinja2

MACROS = "sources/macros/shared.sql"


class LikeJinja2Test(RenderTest):
    def test_table(self) -> None:
        for line in Path(__file__).with_name("templates.txt").read_text("utf-8").splitlines()[1:]:
            template = line.replace("¶", "\n")
            with self.subTest(template):
                self.assertEqual(self.text(template), render_with_jinja2(template))

    def test_random_templates(self) -> None:
        count = int(os.environ.get("TEMPLATES", 300))
        rendered = 0
        for seed in range(count):
            template = random_template(random.Random(seed))
            answer = self.project(template)
            if "the number is too large" in answer.get("error", ""):
                continue
            with self.subTest(template, error=answer.get("error")):
                self.assertEqual(answer.get("files", {}).get(MAIN), render_with_jinja2(template))
            rendered += "files" in answer
        self.assertGreater(rendered, count * 0.8)

    def test_mistakes_are_refused_by_both(self) -> None:
        for template, message in [
            ("{{ envv }}", "'envv' is not defined; did you mean env?"),
            ("{{ ENV }}", "'ENV' is not defined"),
            ("{% if missing %}{% endif %}", "'missing' is not defined"),
            ("{{ missing == 1 }}", "'missing' is not defined"),
            ("{{ missing.a | default(1) }}", "'missing' is not defined"),
            ("{% for x in missing %}{% endfor %}", "'missing' is not defined"),
            ("{{ teams[1].sandbox }}", "a dictionary has no key 'sandbox'"),
            ("{{ names[4] }}", "a list has no item 4"),
            ("{{ env + 1 }}", "cannot apply + to a string and an integer; join text with ~"),
            ("{{ 1 < 'a' }}", "cannot order an integer and a string"),
            ("{{ n // 0 }}", "division by zero"),
            ("{{ n() }}", "an integer cannot be called"),
            ("{{ env | uper }}", "did you mean upper?"),
            ("{{ env | replace('a') }}", "'replace' needs the argument 'new'"),
            ("{{ names | select | length }}", "not an iterator; add | list"),
            ("{{ '%d %d' % 1 }}", "more fields than there are values"),
            ("{{ '{'.format() }}", "lone brace"),
            ("{% for x in n %}{% endfor %}", "something else to loop over, not an integer"),
            ("{% set a, b = [1] %}", "cannot unpack 1 value(s) into 2 names"),
            ("{% set sizes.a = 1 %}", "expected a namespace(), not a dictionary"),
            ("{% macro m(a) %}{% endmacro %}{{ m(1, 2) }}", "takes at most 1"),
            ("{% macro m(a) %}{% endmacro %}{{ m(b=2) }}", "takes no 'b'"),
            ("{% macro m(a) %}{{ a }}{% endmacro %}{{ m() }}", "was given no 'a'"),
            ("{% if n %}\n\n", "this 'if' has no {% endif %}"),
            ("{% for x in names %}{% endif %}", "the 'for' of line 3 is still open"),
            ("{% endfor %}", "belongs to no open tag"),
            ("{% elseif n %}", "unknown tag 'elseif'"),
            ("{{ n \n\n", "no closing }}"),
            ("{{ n }", "unexpected '}'"),
            ("{{ (n }}", "before ')'"),
            ("{{ }}", "expected an expression"),
            ("{{ 01 }}", "cannot start with 0"),
            ("{{ 'a }}\n", "no closing quote"),
            ("{# a\n\nb", "no closing #}"),
            ("{% raw %}\n\nb", "no {% endraw %}"),
            ("{% include 'a' %}", "'include' is not allowed"),
            ("{% from 'a' import b %}", "'from' is not allowed"),
        ]:
            with self.subTest(template):
                self.assertIsNone(render_with_jinja2(template))
                error = self.error("a {#\n#}\n" + template)
                self.assertIn(message, error)
                self.assertTrue(error.startswith(f"{MAIN}:3: "), error)


class LimitsTest(RenderTest):
    def test_runaways_are_refused(self) -> None:
        repeat = "{% set ns = namespace(v=START) %}{% for i in range(999) %}STEP{% endfor %}"
        for template, message in [
            ("{{ range(10 ** 9) }}", "more than 100000 items"),
            ("{% set l = [1] %}{% for x in l %}{{ l.append('x' * 99999) }}{% endfor %}", "steps"),
            ("{{ [1] * 10 ** 9 }}", "steps"),
            ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "more than 200 deep"),
            ("{% for x in [1] recursive %}{{ loop([1]) }}{% endfor %}", "more than 200 deep"),
            ("{{ 'x' * 10 ** 12 }}", "larger than 64 MB"),
            ("{{ '%9999999999d' % 1 }}", "larger than 64 MB"),
            ("{% for i in range(99) %}{{ 'x' * 10 ** 6 }}{% endfor %}", "larger than 64 MB"),
            (repeat.replace("START", "'x'").replace("STEP", "{% set ns.v = ns.v * 2 %}"), "64 MB"),
            (repeat.replace("START", "1").replace("STEP", "{% set ns.v = [ns.v] %}"), "100 levels"),
            ("{% set l = [] %}{{ l.append(l) }}{{ l }}", "100 levels"),
            ("{{ 9 ** (9 ** 9) }}", "too large"),
            ("{{ " + "(" * 9999 + "1" + ")" * 9999 + " }}", "100 levels"),
            ("{{ " + "not " * 9999 + "1 }}", "100 levels"),
            ("{{ 1" + " + 1" * 9999 + " }}", "more than 250 operations"),
            ("{% if 1 %}" * 9999, "100 levels"),
        ]:
            with self.subTest(template[:100]):
                self.assertRegex(self.error(template), f"^{MAIN}:1: .*{message}")

    def test_what_python_would_print_as_an_object_is_refused(self) -> None:
        self.assertIn("add | list or | join", self.error("{{ names | map('upper') }}"))
        self.assertIn("call it with ()", self.error("{{ env.upper }}"))
        self.assertIn("'missing' is not defined", self.error("{{ [missing] }}"))


class ProjectRulesTest(RenderTest):
    def test_macro_files_need_no_import(self) -> None:
        others = {
            MACROS: "-- it's a comment\n{% macro a(x) %}{{ _own() }}{{ b(x) }}{% endmacro %}\n"
            "/* {{ a(1) }} */{% macro _own() %}1{% endmacro %}",
            "sources/macros/more/b.sql": "{% macro b(x) %}{{ x }}{{ env }}{{ _own() }}"
            "{% endmacro %}{% macro _own() %}2{% endmacro %}",
        }
        self.assertEqual(self.text("{% set env = 0 %}{{ a('x') }}", others=others), "1x_DEV2")
        self.assertIn("'_own' is not defined", self.error("{{ _own() }}", others=others))

    def test_files_do_not_affect_each_other(self) -> None:
        first = "{% macro m() %}{% endmacro %}{% set x = teams[0].owner.update(id=9) %}"
        template = "{{ m is defined }} {{ x is defined }} {{ teams[0].owner.id }}"
        others = {"sources/definitions/a.sql": first}
        self.assertEqual(self.text(template, others=others), "False False 2")

    def test_duplicate_macros(self) -> None:
        macro = "\n{% macro m() %}{% endmacro %}"
        self.assertEqual(
            self.error("", others={"sources/macros/a.sql": macro, MACROS: macro}),
            f"{MACROS}:2: the macro 'm' is already defined at sources/macros/a.sql:2",
        )
        self.assertIn(":3: the macro 'm' is already defined at line 2", self.error(macro * 2))

    def test_a_macro_file_holds_only_macros(self) -> None:
        for stray in ["DEFINE ROLE r;", "{% set x = 1 %}", "'"]:
            others = {MACROS: "{% macro m() %}\n{% endmacro %}\n" + stray}
            self.assertIn(f"{MACROS}:3: a macro file may hold only", self.error("", others=others))

    def test_reserved_name(self) -> None:
        for template in ["{% set _snow = 1 %}", "{% macro _snow() %}{% endmacro %}"]:
            self.assertIn("'_snow' is reserved", self.error(template))

    def test_an_error_in_a_macro_names_both_places(self) -> None:
        others = {MACROS: "{% macro m() %}\n{{ zzz }}{% endmacro %}"}
        self.assertEqual(
            self.error("\n\n{{ m() }}", others=others),
            f"{MACROS}:2: 'zzz' is not defined (called from {MAIN}:3)",
        )

    def test_rendered_text_is_traced_to_its_source(self) -> None:
        macros = "{% macro m(x) %}\n@macro \n{{ x }} {{ caller() }}\n@end {% endmacro %}"
        template = (
            "@first {# \n #}\n"
            "{% for i in [1, 2] -%}\n\n"
            "@loop{{ i }} {{ 'a\\n\\n@value' }} @after\n"
            "{% endfor %}{% call m('@argument') %}\n"
            "@caller {% endcall %}\n"
            "@last"
        )
        main = {"first": 1, "loop1": 5, "loop2": 5, "value": 5, "after": 5, "caller": 7, "last": 8}
        expected = {f"@{mark}": f"{MAIN}:{line}" for mark, line in main.items()}
        for mark, line in {"macro": 2, "argument": 3, "end": 4}.items():
            expected[f"@{mark}"] = f"{MACROS}:{line}"
        self.assertEqual(self.project(template, others={MACROS: macros})["located"], expected)
