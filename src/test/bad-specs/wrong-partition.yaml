version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: cn-north-1
    permissions_boundary: arn:aws:iam::123456789012:policy/boundary
