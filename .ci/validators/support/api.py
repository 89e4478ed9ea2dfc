"""Checks AWS API input against botocore's models."""

from functools import cache

import botocore.session
from botocore import xform_name
from botocore.validate import ParamValidator


@cache
def input_shape(service, command):
    """Takes both names as the AWS CLI spells them."""
    model = botocore.session.get_session().get_service_model({"s3api": "s3"}.get(service, service))
    operations = {xform_name(name, "-"): name for name in model.operation_names}
    return model.operation_model(operations[command]).input_shape


def beyond_limits(value, shape):
    """What botocore's own validator leaves to the service: enumerations and greatest lengths."""
    if shape.type_name == "structure" and not shape.is_document_type:
        for name, member in value.items():
            yield from beyond_limits(member, shape.members[name])
    elif shape.type_name in ("list", "map"):
        items = value if shape.type_name == "list" else value.values()
        for item in items:
            yield from beyond_limits(
                item, shape.member if shape.type_name == "list" else shape.value
            )
    elif shape.type_name == "string":
        if shape.enum and value not in shape.enum:
            yield f"{value} is not a {shape.name}"
        if len(value) > shape.metadata.get("max", len(value)):
            yield f"{value} is too long for a {shape.name}"


def problems(service, command, parameters):
    shape = input_shape(service, command)
    report = ParamValidator().validate(parameters, shape).generate_report()
    return report or "\n".join(beyond_limits(parameters, shape))
