project:
  type: website
  render: ["*.qmd", "*.ipynb", "!fixtures*/"]

website:
  title: TITLE
  # site-url: https://example.org/site/ # for links that readers share
  sidebar:
    style: docked
    contents:
      - index.qmd
      # Every page but those listed below. Replace this entry to choose the order yourself.
      - auto:
          - "/!(simulator.qmd|check.qmd|workbench.qmd|activity.qmd|teach.qmd|demonstration.qmd|methods.qmd).qmd"
          - "./!(notebooks)/**"
      - section: Tools
        contents: [simulator.qmd, check.qmd, workbench.qmd, activity.qmd, teach.qmd, methods.qmd]
  page-footer:
    center: |
      `<span class="luckywords"><span id="offline" hidden><button type="button">Save for offline</button> <span role="status"></span></span></span>`{=html}

format:
  html:
    hide-description: true
    html-math-method: mathml # MathJax would come from someone else's server
