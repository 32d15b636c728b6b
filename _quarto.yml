# Quarto runs on a staged copy: see py_core/luckywords/publish/build.py.
project:
  type: default
  output-dir: _site
  render:
    - "*.qmd"
    - "essays/**/*.qmd"
    - "notebooks/*.ipynb"

root: ./
filters: [_templates/tables.lua]
execute:
  enabled: false

format:
  html:
    minimal: true
    template: _page.html
    html-math-method: mathml
    code-fold: true
    code-summary: The code
