#!/usr/bin/env bash
# Installs the sdist, the wheel and the last commit, each into a new environment outside the checkout, and
# runs the example study in each. CXX=clang++ checks another compiler. Warnings are errors.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export SKBUILD_CMAKE_DEFINE=RULELAB_WERROR=ON

python3 -m venv builder
builder/bin/pip install --quiet build
builder/bin/python -m build --outdir dist "$root" > /dev/null
cp "$root/examples/house_rules.toml" .

for source in dist/*.whl dist/*.tar.gz "git+file://$root"; do
  echo "== $source"
  python3 -m venv --clear fresh
  fresh/bin/pip install --quiet "$source"
  fresh/bin/rulelab sweep house_rules.toml
  package=$(fresh/bin/python -c 'import rulelab; print(rulelab.__path__[0])')
  ls "$package/py.typed" "$package/_core.pyi" > /dev/null
done
