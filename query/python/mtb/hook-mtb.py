"""Tells PyInstaller to take the shipped tables along."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("mtb", includes=["tables"])
