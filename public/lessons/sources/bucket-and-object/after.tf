locals {
  bucket = "acme-site"
}

resource "aws_s3_bucket" "site" {
  bucket = local.bucket
}

resource "aws_s3_object" "index" {
  bucket  = local.bucket
  key     = "index.html"
  content = "Hello"
}
