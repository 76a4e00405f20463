---
argument_specs:
  main:
    short_description: Install Debian packages, which the controller brings
    options:
      trekkin_packages_needed:
        description: What the appliance cannot do without. The image starts from this list too.
        type: list
        elements: str
